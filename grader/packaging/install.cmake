# `cmake --install` and `cpack`. The program finds ../share/fenkit from its own place.
install(TARGETS fenkit DESTINATION bin)

# The exports are made from the kit's sources, so those are installed too.
set(kit share/fenkit)
set(home "${PROJECT_SOURCE_DIR}")
install(FILES "${home}/CMakeLists.txt" "${home}/README.md" "${home}/.gitattributes"
              "${home}/.gitignore" DESTINATION ${kit})
install(TARGETS fenkit-student DESTINATION ${kit})
install(FILES "${PROJECT_BINARY_DIR}/bin/NOTICES.txt" DESTINATION ${kit})
install(DIRECTORY "${home}/client" "${home}/docs" DESTINATION ${kit})
install(DIRECTORY assignment cpp examples packaging src web DESTINATION ${kit}/grader)
install(FILES CMakeLists.txt fenkit DESTINATION ${kit}/grader)
install(FILES scripts/build.sh scripts/packages.sh scripts/libraries.cmake
              scripts/install-packages DESTINATION ${kit}/grader/scripts)

# Only whoever installs it may open the solutions, or the demo, which has them compiled in. The two
# folders are closed before anything is put into them. In a .deb, postinst finds the owner.
foreach(folder ${kit}/solutions libexec/fenkit)
  install(CODE "set(folder \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${folder}\")")
  install(CODE [[
    file(MAKE_DIRECTORY "${folder}")
    file(CHMOD "${folder}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    if(DEFINED ENV{SUDO_UID})
      execute_process(COMMAND chown "$ENV{SUDO_UID}" "${folder}")
    endif()]])
endforeach()
# One by one, since installing their folder would open it again.
files_in(secrets "${home}/solutions" *)
foreach(secret IN LISTS secrets)
  if(IS_DIRECTORY "${secret}")
    install(DIRECTORY "${secret}" DESTINATION ${kit}/solutions)
  else()
    install(FILES "${secret}" DESTINATION ${kit}/solutions)
  endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The fenkit developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "C++ teaching kit: a chess exercise, its grader and its demo")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Only whoever installs it can read its solutions.")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/postinst")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What it needs to build and run submissions. Its own libraries are found by dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:11), binutils, bubblewrap, libgtest-dev, tzdata, \
libjs-codemirror, libboost-regex-dev | libboost-regex1.81-dev | libboost-regex1.83-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS mold)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)

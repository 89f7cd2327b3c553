# `cmake --install` and `cpack`. The program finds ../share/fenkit from its own place.
install(TARGETS fenkit DESTINATION bin)

# The exports are made from the kit's sources, so those are installed too.
set(kit share/fenkit)
set(home "${PROJECT_SOURCE_DIR}")
install(FILES "${home}/CMakeLists.txt" "${home}/README.md" "${home}/.gitattributes"
              "${home}/.gitignore" DESTINATION ${kit})
install(DIRECTORY "${home}/client" "${home}/docs" "${home}/solutions" DESTINATION ${kit})
install(DIRECTORY assignment cpp packaging src web DESTINATION ${kit}/grader)
install(FILES CMakeLists.txt fenkit DESTINATION ${kit}/grader)
install(FILES scripts/build.sh scripts/packages.sh scripts/libraries.cmake
              scripts/install-packages DESTINATION ${kit}/grader/scripts)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The fenkit developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "C++ teaching kit: a chess exercise, its grader and its demo")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It holds the solutions, which every user can read.\nDo not install it where students log in.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What it needs to build and run submissions. Its own libraries are found by dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:11), binutils, bubblewrap, libgtest-dev, \
libjs-codemirror, libboost-regex-dev | libboost-regex1.81-dev | libboost-regex1.83-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS mold)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)

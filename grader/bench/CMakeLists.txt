add_executable(fenkit-bench EXCLUDE_FROM_ALL main.cpp measure.cpp one_submission.cpp whole_class.cpp)
target_link_libraries(fenkit-bench PRIVATE fenkit_engine fenkit_heavy)
set_target_properties(fenkit-bench PROPERTIES UNITY_BUILD ON)
fenkit_warnings(fenkit-bench)

# The sandbox steps through the program's report and words its warnings as the command line does.
set(app ${PROJECT_SOURCE_DIR}/src/app)
add_library(window_test_app STATIC ${app}/report/timings.c ${app}/messages.c ${app}/progress.c)
carom_configure(window_test_app)
target_link_libraries(window_test_app PUBLIC carom_scene)

carom_add_tests(window carom_sandbox window_test_app)
target_compile_definitions(window_test_helpers PUBLIC CAROM_TEST_ASSETS="${PROJECT_SOURCE_DIR}/assets"
                                                      CAROM_TEST_FILES="${CMAKE_CURRENT_LIST_DIR}")

add_test(NAME window/desktop COMMAND ${CMAKE_CURRENT_LIST_DIR}/drive_window.py $<TARGET_FILE:carom>)
add_test(NAME window/editor COMMAND ${CMAKE_CURRENT_LIST_DIR}/drive_editor.py $<TARGET_FILE:carom>)
add_library(changing_scale MODULE support/changing_scale.c)
add_test(NAME window/making COMMAND ${CMAKE_CURRENT_LIST_DIR}/drive_making.py $<TARGET_FILE:carom>
                                    $<TARGET_FILE:changing_scale>)
set_tests_properties(window/making PROPERTIES ENVIRONMENT
                     "ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0;PYTHONDONTWRITEBYTECODE=1")
# Mesa's GLX driver leaks its options, and is unloaded before a suppression could name it.
set_tests_properties(window/desktop window/editor PROPERTIES ENVIRONMENT
                                                             "ASAN_OPTIONS=detect_leaks=0;PYTHONDONTWRITEBYTECODE=1")

# The kinds of target that the project repeats: a layer of core/, and a test.

add_library(tenon_options INTERFACE)
target_include_directories(tenon_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(tenon_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers)

# The target `moc` generates what Qt's sources include and compiles nothing, which is all that clang-tidy needs.
set(CMAKE_GLOBAL_AUTOGEN_TARGET ON)
set(CMAKE_GLOBAL_AUTOGEN_TARGET_NAME moc)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

# tenon_layer(NAME SOURCES file... [PUBLIC library...] [PRIVATE library...]) makes tenon_NAME.
# A layer links only those below it, so a call that points upwards fails to link.
# Its files compile as one unit, which keeps a cold build short.
function(tenon_layer name)
  cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(tenon_${name} STATIC ${arg_SOURCES})
  target_link_libraries(tenon_${name} PUBLIC tenon_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set_target_properties(tenon_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

set(TENON_TEST_SECONDS 300 CACHE STRING "How long a test program may run")

# tenon_test(NAME library...) builds NAME_test.cpp and registers it with ctest.
function(tenon_test name)
  add_executable(${name}_test ${name}_test.cpp)
  target_link_libraries(${name}_test PRIVATE tenon_options Qt6::Test ${ARGN})
  target_compile_definitions(${name}_test PRIVATE QT_NO_KEYWORDS TENON_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  TENON_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  target_compile_options(${name}_test PRIVATE -O0)
  set_target_properties(${name}_test PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT ${TENON_TEST_SECONDS})
endfunction()

# tenon_python_test(NAME argument...) registers the Python program tests/NAME, which needs only the standard library.
find_program(TENON_PYTHON python3)
function(tenon_python_test name)
  add_test(NAME ${name} COMMAND python3 -B -m tests.${name} ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TENON_BINARY_DIR=${PROJECT_BINARY_DIR} TIMEOUT ${TENON_TEST_SECONDS}
                                          DISABLED $<NOT:$<BOOL:${TENON_PYTHON}>>)
endfunction()

# tenon_kernels(TARGET FILE...) marks files that Highway includes once for each instruction set. There is one kernel for
# each processor generation that gains from it; more would only slow the build.
function(tenon_kernels target)
  set(unused "HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE")
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${unused});HWY_WANT_AVX3_DL")
endfunction()

cmake_minimum_required(VERSION 3.20)
project(carom VERSION 0.1.0 LANGUAGES C)

option(CAROM_WINDOW "Build the window and the renderer, which need GLFW and OpenGL" ON)
option(CAROM_PHYSICS_ONLY "Build only carom::physics, which needs only cglm and Qhull" OFF)
option(CAROM_TESTS "Build the tests, which need cmocka" OFF)
option(CAROM_STRICT "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)

# What every target built from src/ has in common.
function(carom_configure target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
  # Fusing a multiply with an add changes the rounding, and only some CPUs can do it.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
  if(CAROM_STRICT)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
  endif()
endfunction()

include(cmake/physics.cmake)
if(NOT CAROM_PHYSICS_ONLY)
  include(cmake/model.cmake)
  include(cmake/scene.cmake)
  include(cmake/app.cmake)
  if(CAROM_WINDOW)
    include(cmake/render.cmake)
    include(cmake/window.cmake)
  endif()
endif()

if(CAROM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

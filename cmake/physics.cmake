# carom::physics: src/base, src/geometry, src/physics and what they need of src/system.
find_package(Threads REQUIRED)
find_package(Qhull REQUIRED)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

file(GLOB_RECURSE physics_sources CONFIGURE_DEPENDS src/base/*.c src/geometry/*.c src/physics/*.c
     src/system/machine.c)
set(kernel_sources ${physics_sources})
list(FILTER kernel_sources INCLUDE REGEX "/src/physics/[a-z]+/wide/")
list(REMOVE_ITEM physics_sources ${kernel_sources})

add_library(carom_physics STATIC ${physics_sources})
carom_configure(carom_physics)
target_include_directories(carom_physics PUBLIC ${carom_public_includes})
target_link_libraries(carom_physics PUBLIC PkgConfig::cglm m PRIVATE Threads::Threads Qhull::qhull_r)

# The solver's kernels are compiled once for each SIMD level, and a world picks one when it is made.
function(carom_add_simd_level level lanes)
  set(target carom_kernels_${level})
  string(TOUPPER ${level} upper)
  add_library(${target} OBJECT ${kernel_sources})
  carom_configure(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${target} PRIVATE PkgConfig::cglm)
  target_compile_definitions(${target} PRIVATE LEVEL=${level} LEVEL_ENUM=CAROM_SIMD_${upper} LANES=${lanes})
  target_compile_options(${target} PRIVATE ${ARGN})
  if(MINGW AND lanes GREATER 4)
    # GCC does not align the stack for wide vectors on Windows, yet spills them as if it did.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    # With no optimisation, GCC 12 crashes on them there.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Release>>:-O1>)
  endif()
  # The linter needs to see the source only once.
  if(NOT lanes EQUAL 4)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
  target_sources(carom_physics PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

carom_add_simd_level(scalar 1)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  carom_add_simd_level(avx2 8 -mavx2)
  if(CAROM_ALL_SIMD)
    carom_add_simd_level(sse2 4)
    carom_add_simd_level(avx512 16 -mavx512f -mavx512dq -mavx512vl)
  else()
    target_compile_definitions(carom_physics PRIVATE CAROM_ONLY_AVX2)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  carom_add_simd_level(neon 4)
endif()

# The libFuzzer targets: each fuzz_*.c is one program. They are linked only by `./dev fuzz`, with Clang, but every build
# of the tests compiles them, so that they keep up with the libraries.
add_library(fuzz_harness OBJECT fuzz/harness.c fuzz/json_mutator.c)
carom_configure(fuzz_harness)
target_link_libraries(fuzz_harness PUBLIC carom::scene PkgConfig::jansson)

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS fuzzers)
  get_filename_component(target ${source} NAME_WE)
  if(CAROM_FUZZ)
    add_executable(${target} ${source})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${target} OBJECT ${source})
  endif()
  carom_configure(${target})
  target_link_libraries(${target} PRIVATE fuzz_harness)
endforeach()

# The targets run the scalar kernels. The wide ones have the same source, and take Clang minutes to instrument.
if(CAROM_FUZZ AND TARGET carom_kernels_avx2)
  target_compile_options(carom_kernels_avx2 PRIVATE -fno-sanitize=all)
endif()

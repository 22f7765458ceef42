# The Makefile passes this to llama-cpp-python's build, which otherwise spends most of its time on unused parts.
set(LLAMA_BUILD_COMMON OFF)
set(LLAVA_BUILD OFF)
# The arithmetic is in ggml, which stays fully optimised. The C++ around it is slow to compile and little used.
if(PROJECT_NAME STREQUAL "llama_cpp" AND NOT MSVC)
  cmake_language(DEFER CALL target_compile_options llama PRIVATE -O1)
endif()

# The Makefile passes this to llama-cpp-python's build, which otherwise spends most of its time on unused parts.
set(LLAMA_BUILD_COMMON OFF)
set(LLAVA_BUILD OFF)

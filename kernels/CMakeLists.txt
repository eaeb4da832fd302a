find_package(xsimd REQUIRED)
# xsimd 8.1's target links xtl, which it does not need and Debian does not ship with it.
set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "")

karst_add_library(karst_kernels dispatch.cpp)

# The sanitize preset uses this to leave out the checks on the addresses of temporaries. Those keep every vector in
# memory, and each file then takes minutes to compile.
set(KARST_KERNEL_FLAGS "" CACHE STRING "Further compiler options for the kernels, as a list")

# A game's flags, such as -march=native or -mavx2, must not widen an instruction set, so each starts from the oldest CPU.
set(x86_baseline "")
if(NOT EMSCRIPTEN AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(x86_baseline "-march=x86-64 -mno-sse3 -mno-popcnt -mno-lzcnt -mno-bmi -mno-bmi2 -mno-movbe")
endif()

# Builds isa/*.cpp into namespace karst::kernels::<name>. An empty xsimd_arch gives the scalar build.
function(karst_add_isa name xsimd_arch)
  # As one group, since CMake would drop an option that the game has already given.
  list(JOIN ARGN " " isa_flags)
  set(target karst_isa_${name})
  add_library(${target} OBJECT)
  karst_add_sources(${target} isa)
  karst_configure_target(${target})
  target_compile_definitions(${target} PRIVATE KARST_ISA=${name} KARST_ISA_NAME="${name}")
  # Optimised in every build type: an xsimd function left out of line could be shared between instruction sets.
  # g++ 12 warns falsely of uninitialised values inside its own AVX-512 header.
  # Scalar code here is scalar on purpose: packing it into vectors costs more than it saves.
  target_compile_options(${target} PRIVATE -O2 -fno-tree-slp-vectorize "SHELL:${x86_baseline} ${isa_flags}" ${KARST_KERNEL_FLAGS}
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized>)
  # Otherwise a loop's speed moves by up to a half with the size of the code that is linked before it.
  if(x86_baseline)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-falign-functions=64 -falign-loops=32>)
  endif()
  if(MINGW) # g++ misaligns wide variables on the stack there (its bug 54412)
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  if(xsimd_arch)
    target_compile_definitions(${target} PRIVATE KARST_XSIMD_ARCH=${xsimd_arch})
    target_link_libraries(${target} PRIVATE xsimd)
  endif()
  string(TOUPPER ${name} upper_name)
  target_compile_definitions(karst_kernels PRIVATE KARST_HAS_${upper_name})
  target_sources(karst_kernels PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

karst_add_isa(scalar "" -fno-tree-vectorize)
if(EMSCRIPTEN)
  karst_add_isa(sse2 sse2 -msimd128 -msse2)
elseif(x86_baseline)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  karst_add_isa(sse2 sse2)
  karst_add_isa(avx2 avx2 ${avx2_flags})
  karst_add_isa(avx512 avx512bw ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  karst_add_isa(neon neon64)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(arm|aarch64)")
  # NEON needs ARMv7. To ask for that when it is given already would conflict with a game's -mcpu.
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles("static_assert(__ARM_ARCH >= 7, \"\"); int main() {}" KARST_TARGETS_ARMV7)
  if(KARST_TARGETS_ARMV7)
    karst_add_isa(neon neon -mfpu=neon)
  else()
    karst_add_isa(neon neon -march=armv7-a -mfpu=neon)
  endif()
endif()

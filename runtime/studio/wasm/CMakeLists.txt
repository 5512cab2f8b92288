# The request handler and the reference engine in WebAssembly: a project of its own, since it has another compiler.
# SOURCES holds the unpacked sources of the libraries below. EMBEDDED is the C++ file of rules/ and examples/.
cmake_minimum_required(VERSION 3.22)
project(gridrule_wasm LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)
# With -Os, Emscripten forbids inlining, which makes C++ both larger and slower.
add_compile_options(-Os -finline-functions -DNDEBUG -fwasm-exceptions -ffp-contract=off -w -Wno-c++11-narrowing)

# Sets `folder` to the one in SOURCES that holds `landmark`.
function(find_sources folder name landmark)
  file(GLOB found ${SOURCES}/*${name}*/${landmark})
  if(NOT found)
    message(FATAL_ERROR "There are no sources of ${name} in ${SOURCES}. './dev build' fetches them.")
  endif()
  list(GET found -1 newest)
  string(REGEX REPLACE "/${landmark}$" "" newest ${newest})
  set(${folder} ${newest} PARENT_SCOPE)
endfunction()
find_sources(fmt fmt src/format.cc)
find_sources(utf8proc utf8proc utf8proc.c)
find_sources(yaml yaml-cpp src/parser.cpp)
find_sources(zlib zlib inflate.c)
find_sources(zstd zstd lib/zstd.h)

set(parser binary directives exceptions exp null parser regex_yaml scanner scanscalar scantag scantoken simplekey
           singledocparser stream tag depthguard)
list(TRANSFORM parser REPLACE ".+" "${yaml}/src/\\0.cpp")
add_library(yaml STATIC ${parser})
set_target_properties(yaml PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(yaml PUBLIC ${yaml}/include)

file(GLOB codec ${zstd}/lib/common/*.c ${zstd}/lib/compress/*.c ${zstd}/lib/decompress/*.c)
set(inflate adler32 crc32 inffast inflate inftrees zutil)
list(TRANSFORM inflate REPLACE ".+" "${zlib}/\\0.c")
add_library(others STATIC ${codec} ${inflate} ${fmt}/src/format.cc ${utf8proc}/utf8proc.c)
target_include_directories(others PUBLIC ${fmt}/include ${utf8proc} ${zlib} ${zstd}/lib)
target_compile_definitions(others PRIVATE ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS)

set(folders dsl/* dsl/check/* runtime/state runtime/codegen runtime/codegen/* runtime/execute runtime/execute/* runtime/load runtime/simulation runtime/render runtime/formats
            runtime/api runtime/playback runtime/studio/requests runtime/studio/wasm)
list(TRANSFORM folders REPLACE ".+" "${root}/\\0/*.cpp")
file(GLOB sources CONFIGURE_DEPENDS ${folders})
list(FILTER sources EXCLUDE REGEX "/runtime/(codegen/llvm/.*|render/(chart.*|overlay|raster|spacetime|svg|viewport).cpp)$")

add_executable(gridrule ${sources} ${EMBEDDED})
# Each folder is compiled as one file, which is much quicker.
set_target_properties(gridrule PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(path IN LISTS sources)
  string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder ${path})
  set_source_files_properties(${path} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(gridrule PRIVATE ${root})
# The system's headers come last, for the libraries that are only headers.
target_compile_options(gridrule PRIVATE -idirafter/usr/include)
target_precompile_headers(gridrule PRIVATE standard_library.hpp)
target_link_libraries(gridrule PRIVATE yaml others)
target_link_options(gridrule PRIVATE
  -Os -fwasm-exceptions --no-entry -sASSERTIONS=0 -sWASM_BIGINT -sMODULARIZE -sEXPORT_NAME=createGridrule
  -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB
  -sINITIAL_MEMORY=32MB -sEXPORTED_FUNCTIONS=_request_buffer,_answer,_reply_size)

cmake_minimum_required(VERSION 4.4)
project(Segue VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "A data-driven screen flow runtime for games and apps")

# Cross toolchains lag behind: GCC 15 and Emscripten's Clang 21 have all the C23 that is used.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_CROSSCOMPILING)
  set(minimum_compiler_version 15)
elseif(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(minimum_compiler_version 16)
elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  set(minimum_compiler_version 21)
endif()
if(DEFINED minimum_compiler_version AND CMAKE_C_COMPILER_VERSION VERSION_LESS minimum_compiler_version)
  message(FATAL_ERROR "Segue requires GCC 16 (15 to cross-compile) or Clang 21, "
    "got ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}; select another compiler with CC")
endif()

option(SEGUE_SDL "Build the segue command and the library segue-sdl, which need SDL2" ON)
option(SEGUE_MODELS "Read glTF and OBJ models, which needs assimp" ON)
option(SEGUE_TESTS "Build the tests, which need cmocka, libpng and SEGUE_SDL" OFF)
option(SEGUE_EXAMPLES "Build the example hosts, and define the benchmark targets" ${PROJECT_IS_TOP_LEVEL})
option(SEGUE_INSTALL "Generate the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(SEGUE_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
set(SEGUE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes
  -Wno-missing-field-initializers -fno-math-errno
  -ffp-contract=off) # Fused multiply-add would make replays differ between processors.
if(SEGUE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(SEGUE_SANITIZE)
  add_compile_options(-fsanitize=${SEGUE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SEGUE_SANITIZE})
  add_compile_definitions(SEGUE_SANITIZED)
endif()

include(GNUInstallDirs)
include(cmake/Embed.cmake)
find_package(PkgConfig REQUIRED)
pkg_search_module(SEGUE_LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
pkg_check_modules(SEGUE_TEXT REQUIRED IMPORTED_TARGET harfbuzz>=4.0 fribidi>=1.0 libutf8proc)
pkg_check_modules(SEGUE_AUDIO REQUIRED IMPORTED_TARGET sndfile>=1.1 samplerate)
pkg_check_modules(SEGUE_ZIP REQUIRED IMPORTED_TARGET libzip>=1.6)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
find_path(GLES_INCLUDE_DIR GLES3/gl3.h REQUIRED)

file(GLOB public_headers CONFIGURE_DEPENDS runtime/include/segue/*.h)
function(segue_add_public_headers target)
  target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS runtime/include FILES ${public_headers})
endfunction()

# The core, which does not depend on Lua.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS runtime/*.c)
list(FILTER core_sources EXCLUDE REGEX "/runtime/sdl/[^/]*$")
list(FILTER core_sources EXCLUDE REGEX "/runtime/model/assimp/[^/]*$")
add_library(segue_core OBJECT ${core_sources})
if(SEGUE_MODELS)
  # Only the headers are used here: the library is loaded with dlopen for the first model.
  pkg_check_modules(SEGUE_ASSIMP REQUIRED assimp>=5.1)
  find_library(ASSIMP_LIBRARY assimp HINTS ${SEGUE_ASSIMP_LIBRARY_DIRS} REQUIRED)
  file(REAL_PATH "${ASSIMP_LIBRARY}" assimp_file)
  string(REGEX MATCH "libassimp[.]so[.][0-9]+" SEGUE_ASSIMP_NAME "${assimp_file}")
  target_sources(segue_core PRIVATE runtime/model/assimp/import.c runtime/model/assimp/reader.c)
  target_include_directories(segue_core SYSTEM PRIVATE ${SEGUE_ASSIMP_INCLUDE_DIRS})
  target_compile_definitions(segue_core PRIVATE SEG_ASSIMP_LIBRARY="${SEGUE_ASSIMP_NAME}")
endif()
target_include_directories(segue_core PUBLIC "${PROJECT_SOURCE_DIR}" runtime/include)
target_include_directories(segue_core SYSTEM PUBLIC
  ${STB_INCLUDE_DIR} ${UTHASH_INCLUDE_DIR} ${CGLM_INCLUDE_DIR} ${GLES_INCLUDE_DIR})
target_compile_definitions(segue_core PRIVATE SEGUE_VERSION="${PROJECT_VERSION}")
set(core_libraries PkgConfig::SEGUE_TEXT PkgConfig::SEGUE_AUDIO m)
list(APPEND core_libraries PkgConfig::SEGUE_ZIP -pthread ${CMAKE_DL_LIBS})
target_link_libraries(segue_core PUBLIC ${core_libraries})
segue_embed(segue_core seg_embedded_fonts "${PROJECT_SOURCE_DIR}/content/fonts"
  "${PROJECT_SOURCE_DIR}/content/fonts/DejaVuSans.ttf")

file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS bindings/*.c)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS scripts/*.lua)
list(FILTER scripts EXCLUDE REGEX "/scripts/types/[^/]*$")
add_library(segue_bindings OBJECT ${binding_sources})
target_include_directories(segue_bindings SYSTEM PUBLIC ${SEGUE_LUA_INCLUDE_DIRS})
target_link_libraries(segue_bindings PUBLIC segue_core)
segue_embed(segue_bindings seg_embedded_scripts "${PROJECT_SOURCE_DIR}/scripts" ${scripts})

# The static library is one object file whose internal symbols are local, so that they cannot
# collide with a host's, such as those of its copy of stb.
set(objects $<TARGET_OBJECTS:segue_core> $<TARGET_OBJECTS:segue_bindings>)
set(merged_object "${CMAKE_CURRENT_BINARY_DIR}/segue${CMAKE_C_OUTPUT_EXTENSION}")
add_custom_command(OUTPUT "${merged_object}"
  COMMAND "${CMAKE_LINKER}" -r -o "${merged_object}" ${objects}
  COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${merged_object}"
  DEPENDS segue_core segue_bindings ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(segue_static STATIC "${merged_object}")
add_library(segue_shared SHARED ${objects})
set_target_properties(segue_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)
set_target_properties(segue_shared PROPERTIES EXPORT_NAME segue)
foreach(library segue_shared segue_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME segue
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  segue_add_public_headers(${library})
endforeach()
target_link_libraries(segue_shared PRIVATE ${core_libraries} PkgConfig::SEGUE_LUA)
target_link_libraries(segue_static INTERFACE
  ${SEGUE_TEXT_LINK_LIBRARIES} ${SEGUE_AUDIO_LINK_LIBRARIES} ${SEGUE_LUA_LINK_LIBRARIES} m)
target_link_libraries(segue_static INTERFACE ${SEGUE_ZIP_LINK_LIBRARIES} -pthread ${CMAKE_DL_LIBS})
add_library(Segue::segue ALIAS segue_shared)
add_library(Segue::static ALIAS segue_static)

if(SEGUE_SDL)
  pkg_check_modules(SEGUE_SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.22)
  add_library(segue_sdl STATIC runtime/sdl/events.c)
  set_target_properties(segue_sdl PROPERTIES OUTPUT_NAME segue-sdl EXPORT_NAME sdl)
  segue_add_public_headers(segue_sdl)
  target_include_directories(segue_sdl SYSTEM PRIVATE ${SEGUE_SDL2_INCLUDE_DIRS})
  target_link_libraries(segue_sdl INTERFACE ${SEGUE_SDL2_LINK_LIBRARIES})
  add_library(Segue::sdl ALIAS segue_sdl)
  add_subdirectory(tools)
endif()
if(SEGUE_TESTS)
  if(NOT SEGUE_SDL)
    message(FATAL_ERROR "SEGUE_TESTS requires SEGUE_SDL")
  endif()
  enable_testing()
  add_subdirectory(tests)
endif()
if(SEGUE_INSTALL)
  include(cmake/Package.cmake)
endif()

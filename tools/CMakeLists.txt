set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
pkg_check_modules(SEGUE_UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

# Lua's static library is faster than its shared one, but only an executable can link it.
list(GET SEGUE_LUA_LIBRARIES 0 lua_name)
find_library(LUA_STATIC_LIBRARY lib${lua_name}.a HINTS ${SEGUE_LUA_LIBRARY_DIRS})
if(LUA_STATIC_LIBRARY)
  set(executable_lua ${LUA_STATIC_LIBRARY})
else()
  set(executable_lua PkgConfig::SEGUE_LUA)
endif()

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(segue ${command_sources} ${objects})
target_link_libraries(segue PRIVATE segue_sdl ${executable_lua} ${core_libraries}
  PkgConfig::SEGUE_SDL2 PkgConfig::SEGUE_UTF8PROC)
target_compile_definitions(segue PRIVATE SEGUE_ASSIMP_NAME="${SEGUE_ASSIMP_NAME}")
set(content "${PROJECT_SOURCE_DIR}/content")
segue_embed(segue standalone_files "${content}/standalone" "${content}/standalone/play"
  "${content}/standalone/README.txt")
file(GLOB_RECURSE template CONFIGURE_DEPENDS "${content}/template/*")
segue_embed(segue template_files "${content}/template" ${template})

# A definition whose `---@meta` names a module is for the built-in scripts only.
file(GLOB definitions CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scripts/types/*.lua")
set(public_types "${PROJECT_SOURCE_DIR}/scripts/testing/context.lua")
foreach(file ${definitions})
  file(STRINGS "${file}" first_line LIMIT_COUNT 1)
  if(first_line STREQUAL "---@meta")
    list(APPEND public_types "${file}")
  endif()
endforeach()
segue_embed(segue type_definition_files "${PROJECT_SOURCE_DIR}/scripts" ${public_types})
if(SEGUE_INSTALL)
  install(FILES ${public_types} DESTINATION "${CMAKE_INSTALL_DATADIR}/segue/types")
endif()

segue_embed(segue font_license "${content}/fonts" "${content}/fonts/LICENSE")
segue_embed(segue segue_license "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/LICENSE")

if(NOT SEGUE_EXAMPLES AND NOT SEGUE_TESTS)
  return()
endif()

# Links Lua directly, to compare Segue's replacement functions with Lua's originals.
add_executable(measure EXCLUDE_FROM_ALL bench/measure.c bench/reloads.c bench/host_calls.c bench/layout.c
  bench/scenes.c bench/calls.c ${objects})
target_include_directories(measure PRIVATE ../runtime/include cli)
target_include_directories(measure SYSTEM PRIVATE ${SEGUE_LUA_INCLUDE_DIRS})
target_link_libraries(measure PRIVATE ${executable_lua} ${core_libraries})

add_library(glmeter MODULE EXCLUDE_FROM_ALL bench/glmeter.c)
set_target_properties(glmeter PROPERTIES C_VISIBILITY_PRESET default C_EXTENSIONS ON)
target_compile_definitions(glmeter PRIVATE _GNU_SOURCE)
target_compile_options(glmeter PRIVATE -Wno-pedantic)
target_link_libraries(glmeter PRIVATE ${CMAKE_DL_LIBS})

pkg_check_modules(SEGUE_EGL REQUIRED IMPORTED_TARGET GLOBAL egl glesv2)
add_executable(sdl-host examples/sdl_host.c examples/cube.c)
target_link_libraries(sdl-host PRIVATE Segue::sdl Segue::segue PkgConfig::SEGUE_SDL2 PkgConfig::SEGUE_EGL)
add_executable(egl-host examples/egl_host.c examples/cube.c examples/surfaceless.c)
target_link_libraries(egl-host PRIVATE Segue::segue PkgConfig::SEGUE_EGL)
add_executable(measure-loading EXCLUDE_FROM_ALL bench/loading.c examples/surfaceless.c)
target_include_directories(measure-loading PRIVATE cli examples)
target_link_libraries(measure-loading PRIVATE Segue::segue PkgConfig::SEGUE_EGL)
add_executable(bare EXCLUDE_FROM_ALL bench/bare.c)
target_link_libraries(bare PRIVATE PkgConfig::SEGUE_SDL2 PkgConfig::SEGUE_EGL)

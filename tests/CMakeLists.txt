pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(LIBPNG REQUIRED IMPORTED_TARGET libpng)
find_program(LUA_INTERPRETER NAMES lua5.4 lua REQUIRED)
# Debian ships PngSuite in Go's source package, golang-src.
find_path(PNGSUITE_DIR basn0g01.png PATHS /usr/share/go/src/image/png/testdata/pngsuite REQUIRED)

add_library(test_support OBJECT support/support.c)
target_include_directories(test_support PUBLIC support ../runtime/include)
target_include_directories(test_support SYSTEM PUBLIC ${STB_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(SEGUE_SANITIZE MATCHES undefined)
  # stb_image_write's JPEG writer shifts bits out of a signed integer.
  target_compile_options(test_support PRIVATE -fno-sanitize=shift)
endif()
target_link_libraries(test_support PUBLIC PkgConfig::CMOCKA m)

# Each DIRECTORY/NAME_test.c is an executable.
function(add_c_tests directory)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*_test.c)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${directory}_${name} ${source})
    target_link_libraries(${directory}_${name} PRIVATE test_support ${ARGN})
    add_test(NAME ${directory}/${name} COMMAND ${directory}_${name})
  endforeach()
endfunction()

find_package(Threads REQUIRED)
add_library(test_context OBJECT ../tools/examples/surfaceless.c)
target_include_directories(test_context PUBLIC ../tools/examples)
target_link_libraries(test_context PUBLIC PkgConfig::SEGUE_EGL)

add_c_tests(core segue_core)
target_link_libraries(core_sdl_test PRIVATE segue_sdl segue_bindings PkgConfig::SEGUE_LUA
  PkgConfig::SEGUE_SDL2)
target_link_libraries(core_png_test PRIVATE PkgConfig::LIBPNG)
target_compile_definitions(core_png_test PRIVATE PNGSUITE_DIR="${PNGSUITE_DIR}")
add_c_tests(api segue_shared PkgConfig::SEGUE_LUA PkgConfig::SEGUE_AUDIO PkgConfig::SEGUE_ZIP
  Threads::Threads)
if(NOT SEGUE_MODELS)
  target_compile_definitions(api_limits_test PRIVATE NO_MODELS)
endif()
add_c_tests(gl segue_shared test_context)
target_compile_definitions(gl_strict_test PRIVATE GLES_INCLUDE_DIR="${GLES_INCLUDE_DIR}")
target_link_libraries(gl_loading_test PRIVATE Threads::Threads)
add_test(NAME gl/render_test_on_es2 COMMAND ${CMAKE_COMMAND} -E env MESA_GLES_VERSION_OVERRIDE=2.0
  $<TARGET_FILE:gl_render_test>)

add_subdirectory(fuzz)

add_test(NAME layers COMMAND_EXPAND_LISTS
  COMMAND ${LUA_INTERPRETER} ${CMAKE_CURRENT_SOURCE_DIR}/layers/layers_test.lua ${PROJECT_SOURCE_DIR}
          ${CMAKE_NM} ${objects} $<TARGET_OBJECTS:segue_sdl>)

file(GLOB game_tests CONFIGURE_DEPENDS games/*/tests/*_test.lua ../content/*/tests/*_test.lua
  ../content/examples/*/tests/*_test.lua)
foreach(file ${game_tests})
  get_filename_component(name ${file} NAME_WE)
  get_filename_component(game ${file}/../.. ABSOLUTE)
  get_filename_component(game_name ${game} NAME)
  add_test(NAME ${game_name}/${name} COMMAND segue test ${game} ${file})
endforeach()

file(GLOB command_tests CONFIGURE_DEPENDS command/*_test.sh)
foreach(file ${command_tests})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME command/${name} COMMAND bash ${file} $<TARGET_FILE:segue>)
endforeach()

if(SEGUE_INSTALL AND NOT SEGUE_SANITIZE)
  add_test(NAME package COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/package/test.sh $<TARGET_FILE:segue>)
endif()
# Gives the linter a compile command. The package test builds this file outside the checkout.
add_executable(outside_host EXCLUDE_FROM_ALL package/host.c)
target_link_libraries(outside_host PRIVATE Segue::segue)

get_property(all_tests DIRECTORY PROPERTY TESTS)
# LeakSanitizer can crash on the thread-local storage of a driver that was loaded with dlopen.
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 600
  ENVIRONMENT "ASAN_OPTIONS=intercept_tls_get_addr=0;LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp;TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/races.supp")

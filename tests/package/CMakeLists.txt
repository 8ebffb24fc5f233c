cmake_minimum_required(VERSION 3.20) # Only FetchContent needs the CMake that Segue requires.
project(Host LANGUAGES C)

if(SEGUE_URL)
  set(SEGUE_SDL OFF)
  include(FetchContent)
  FetchContent_Declare(Segue GIT_REPOSITORY "${SEGUE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Segue)
else()
  find_package(Segue 0.1 REQUIRED)
endif()

add_executable(shared host.c)
target_link_libraries(shared PRIVATE Segue::segue)
add_executable(static host.c)
target_link_libraries(static PRIVATE Segue::static)

# Installation and packages. No installed file names the prefix, so the installation is relocatable.
include(CMakePackageConfigHelpers)

set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/Segue")
set(libraries segue_shared segue_static)
set(pkg_config_names segue)
if(SEGUE_SDL)
  list(APPEND libraries segue_sdl)
  list(APPEND pkg_config_names segue-sdl)
  install(TARGETS segue)
endif()
# INCLUDES serves hosts whose CMake is too old to read file sets.
install(TARGETS ${libraries} EXPORT Segue FILE_SET HEADERS
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT Segue NAMESPACE Segue:: FILE SegueConfig.cmake DESTINATION "${package_directory}")
# Before 1.0, a minor version may break the API.
write_basic_package_version_file(SegueConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/SegueConfigVersion.cmake" DESTINATION "${package_directory}")

file(RELATIVE_PATH libdir_to_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN SEGUE_LUA_LDFLAGS " " lua_flags)
foreach(name ${pkg_config_names})
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()

install(DIRECTORY content/demo content/gallery content/examples DESTINATION "${CMAKE_INSTALL_DATADIR}/segue"
  PATTERN "*.actual.png" EXCLUDE PATTERN "*.diff.png" EXCLUDE)
set(doc_directory "${CMAKE_INSTALL_DATAROOTDIR}/doc/segue")
install(DIRECTORY docs DESTINATION "${doc_directory}")
install(DIRECTORY tools/examples DESTINATION "${doc_directory}/tools")
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${doc_directory}")
install(FILES content/fonts/LICENSE DESTINATION "${doc_directory}/content/fonts")

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME segue)
set(CPACK_PACKAGE_CONTACT "The Segue authors")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded with dlopen, so dpkg-shlibdeps cannot detect them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgles2")
if(SEGUE_MODELS)
  string(REPLACE ".so." "" assimp_package "${SEGUE_ASSIMP_NAME}")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${assimp_package}")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "liblua5.4-dev, libharfbuzz-dev, libfribidi-dev, libutf8proc-dev, libsndfile1-dev, libsamplerate0-dev, libzip-dev, libsdl2-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
include(CPack)

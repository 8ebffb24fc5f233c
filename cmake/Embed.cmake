# segue_embed(TARGET SYMBOL ROOT FILES...) compiles FILES into TARGET with #embed, as the array
# SYMBOL of segue_file. Each is named by its path relative to ROOT, and a null name ends the array.
function(segue_embed target symbol root)
  set(arrays "")
  set(rows "")
  foreach(file IN LISTS ARGN)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${root}" OUTPUT_VARIABLE name)
    string(MAKE_C_IDENTIFIER "file_${name}" array)
    string(APPEND arrays "static const unsigned char ${array}[] = {\n#embed \"${file}\"\n};\n")
    string(APPEND rows "    {\"${name}\", ${array}, sizeof ${array}},\n")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include <segue/files.h>
@arrays@const segue_file @symbol@[] = {
@rows@    {},
};
]])
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(${target} PRIVATE "${source}")
endfunction()

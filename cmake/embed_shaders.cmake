# Run with -P. Writes OUTPUT, a C file that holds the text of every shader in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.glsl ${FOLDER}/*.vert ${FOLDER}/*.frag)

set(arrays "")
set(rows "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER ${name} identifier)
  file(READ ${FOLDER}/${name} hex HEX)
  # Bytes and not a string literal, which ISO C limits to 4095 characters.
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
  string(APPEND arrays "static const unsigned char ${identifier}[] = {${bytes} 0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)${identifier}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"render/shader_files.h\"\n\n${arrays}\n"
                     "const carom_shader_file carom_shader_files[] = {\n${rows}    {0},\n};\n")

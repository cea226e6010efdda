# cmake -DFOLDER=... -DOUTPUT=... -P embed.cmake: defines serve::assets() from the folder's files.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "    {\"/${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"serve/assets.hpp\"

const std::map<std::string_view, std::string_view>& gridtally::serve::assets() {
  static const std::map<std::string_view, std::string_view> all{
${entries}  };
  return all;
}
")

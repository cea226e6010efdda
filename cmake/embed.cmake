# cmake -DFOLDER=... -DHEADER=... -DFUNCTION=... -DOUTPUT=... -P embed.cmake
# Defines the function of that header, which gives the text of each file of the folder.
file(GLOB paths LIST_DIRECTORIES false ${FOLDER}/*)
foreach(path IN LISTS paths)
  get_filename_component(name ${path} NAME)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "    {\"/${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"

const std::map<std::string_view, std::string_view>& ${FUNCTION}() {
  static const std::map<std::string_view, std::string_view> all{
${entries}  };
  return all;
}
")

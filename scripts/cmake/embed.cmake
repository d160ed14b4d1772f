# Compiles files into a target, so that the binary needs nothing beside it.
#
#   embed(TARGET <target> FUNCTION <namespace::name> HEADER <header that declares it> FILES <name> <path> ...)
#
# The function returns a map from each name to the file's bytes.
function(embed)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;FUNCTION;HEADER" "FILES")
    string(MAKE_C_IDENTIFIER "${arg_FUNCTION}" stem)
    set(index 0)
    while(arg_FILES)
        list(POP_FRONT arg_FILES name path)
        set(symbol "${stem}_${index}")
        string(APPEND data "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end:\n"
               ".popsection)\");\nextern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND entries "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
        list(APPEND paths "${path}")
        math(EXPR index "${index} + 1")
    endwhile()
    set(source "${CMAKE_BINARY_DIR}/embedded/${stem}.cpp")
    file(GENERATE OUTPUT "${source}" CONTENT "#include \"${arg_HEADER}\"\n${data}
const std::map<std::string_view, std::string_view>& ${arg_FUNCTION}() {
    static const std::map<std::string_view, std::string_view> files{\n${entries}    };
    return files;
}\n")
    target_sources(${arg_TARGET} PRIVATE "${source}")
    set_source_files_properties("${source}" TARGET_DIRECTORY ${arg_TARGET}
        PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Appends a name and a path to the list `result` for each file below `folder`, in the form that embed() takes.
function(list_folder result folder prefix)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    foreach(name IN LISTS names)
        list(APPEND ${result} "${prefix}${name}" "${folder}/${name}")
    endforeach()
    set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

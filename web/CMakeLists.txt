add_layer(gavel_web gavel_judge git2)

list_folder(files "${CMAKE_CURRENT_SOURCE_DIR}/templates" templates/)
list_folder(files "${CMAKE_CURRENT_SOURCE_DIR}/static" static/)
list(APPEND files api/openapi.json "${CMAKE_CURRENT_SOURCE_DIR}/api/openapi.json")

# Appends the files of a Debian JavaScript package that match the patterns.
function(list_library name)
    find_path(${name}_folder ${name}.js PATHS /usr/share/javascript/${name} NO_DEFAULT_PATH REQUIRED)
    list(TRANSFORM ARGN PREPEND "${${name}_folder}/")
    file(GLOB paths RELATIVE "${${name}_folder}" ${ARGN})
    list(FILTER paths EXCLUDE REGEX "test\\.js$")
    foreach(path IN LISTS paths)
        list(APPEND files "static/vendor/${name}/${path}" "${${name}_folder}/${path}")
    endforeach()
    set(files "${files}" PARENT_SCOPE)
endfunction()

# Every editor mode is included, so that a new programming language needs only its entry in languages.toml.
list_library(codemirror lib/codemirror.* mode/meta.js mode/*/*.js addon/mode/simple.js addon/runmode/runmode.js
             addon/edit/matchbrackets.js)
list_library(katex katex.min.js katex.min.css fonts/*.woff2)

find_program(msgcat msgcat REQUIRED)
find_program(msgfmt msgfmt REQUIRED)
foreach(locale zh_CN zh_TW)
    file(GLOB areas CONFIGURE_DEPENDS "locales/${locale}/*.po")
    set(catalogue "${CMAKE_CURRENT_BINARY_DIR}/${locale}")
    add_custom_command(OUTPUT "${catalogue}.mo" DEPENDS ${areas} VERBATIM
                       COMMAND "${msgcat}" --use-first --force-po -o "${catalogue}.po" ${areas}
                       COMMAND "${msgfmt}" -o "${catalogue}.mo" "${catalogue}.po")
    list(APPEND files "locales/${locale}.mo" "${catalogue}.mo")
endforeach()

embed(TARGET gavel_web FUNCTION gavel::web::embedded_files HEADER web/view/embedded.hpp FILES ${files})

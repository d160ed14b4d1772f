# libFuzzer targets. Only scripts/fuzz builds them, with every file instrumented.
if(NOT GAVEL_FUZZ)
    return()
endif()

#   add_fuzzer(<name> [SOURCES <paths from the top>...] [LIBRARIES <libraries>...])
#
# Builds <name>.cpp; its first inputs are the files in seeds/<name>/, and the words of <name>.dict if that exists.
# Naming a parser's few SOURCES builds much faster than linking its whole layer.
function(add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    list(TRANSFORM arg_SOURCES PREPEND "${PROJECT_SOURCE_DIR}/")
    add_executable(fuzz_${name} ${name}.cpp ${arg_SOURCES})
    target_compile_options(fuzz_${name} PRIVATE -O1)
    target_link_libraries(fuzz_${name} PRIVATE gavel_options ${arg_LIBRARIES})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

add_fuzzer(package LIBRARIES gavel_problems)
add_fuzzer(grammar LIBRARIES gavel_problems)
add_fuzzer(inference LIBRARIES gavel_problems)
add_fuzzer(calls LIBRARIES gavel_problems)
add_fuzzer(signatures SOURCES judge/model/tokens.cpp judge/pipeline/calls/c_signatures.cpp judge/pipeline/calls/dispatch.cpp
           judge/pipeline/calls/python_signatures.cpp judge/pipeline/calls/signatures.cpp
           judge/pipeline/calls/type_spelling.cpp problems/calls/types.cpp LIBRARIES gavel_config)
add_fuzzer(submission SOURCES judge/model/language_profile.cpp judge/model/main_file.cpp judge/model/sent_files.cpp
           judge/model/tokens.cpp LIBRARIES gavel_config)
add_fuzzer(exercise SOURCES judge/model/language_profile.cpp judge/model/main_file.cpp judge/model/prompts.cpp
           judge/model/sent_files.cpp judge/model/tokens.cpp judge/model/word_rules.cpp LIBRARIES gavel_config)
add_fuzzer(recording SOURCES judge/explain/record/loops.cpp judge/explain/record/recording.cpp
           judge/explain/record/recording_format.cpp judge/model/tokens.cpp LIBRARIES gavel_support)
add_fuzzer(http SOURCES web/http/body_reader.cpp web/http/cookies.cpp web/http/fields.cpp web/http/forwarding.cpp
           web/http/multipart.cpp web/http/path_pattern.cpp web/http/syntax.cpp LIBRARIES gavel_support sodium)

file(GLOB_RECURSE contest_sources RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/judge/contest/*.cpp"
     "${PROJECT_SOURCE_DIR}/judge/sheets/*.cpp")
add_fuzzer(contest SOURCES ${contest_sources} judge/model/dates.cpp judge/model/hash.cpp
           LIBRARIES gavel_support cctz csv expat)
set_target_properties(fuzz_contest PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

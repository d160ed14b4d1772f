pkg_check_modules(judge_libraries REQUIRED IMPORTED_TARGET cjose cpp-httplib libnats libsodium sqlite3)

add_layer(gavel_judge gavel_config gavel_problems gavel_sandbox PkgConfig::judge_libraries cctz csv)
target_compile_definitions(gavel_judge PUBLIC GAVEL_VERSION="${PROJECT_VERSION}")
list_folder(migrations "${CMAKE_CURRENT_SOURCE_DIR}/store/migrations" "")
embed(TARGET gavel_judge FUNCTION gavel::store::migration_files HEADER judge/store/migrations.hpp FILES ${migrations})

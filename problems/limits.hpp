// How much a package may hold. docs/importing.md states the main figures.
#pragma once

#include <chrono>
#include <cstddef>

#include "support/byte_size.hpp"

namespace gavel::problems::limits {

// Of one source, unpacked, with the archives inside it.
inline constexpr ByteSize source_size = mib(8192);
inline constexpr ByteSize file_size = mib(2048);
inline constexpr std::size_t entries = 100'000;
inline constexpr int folder_depth = 32;
inline constexpr int archive_depth = 2;

// Files that are parsed or rewritten are held in memory; test data never is.
inline constexpr ByteSize settings_size = mib(1);
inline constexpr ByteSize text_size = mib(16);
// How much longer than a statement or an editorial its HTML may be.
inline constexpr ByteSize markdown_growth = mib(2);

inline constexpr std::size_t problems = 10'000;
inline constexpr std::size_t tests = 10'000;
inline constexpr std::size_t list_length = 256;
inline constexpr std::size_t value_length = 4096;
inline constexpr std::size_t id_length = 40;
inline constexpr std::size_t tags = 20;
inline constexpr std::size_t tag_length = 40;
inline constexpr int difficulty = 10;
inline constexpr int processes = 16;  // Of a program in a communication task.
inline constexpr int passes = 100;
inline constexpr std::size_t rule_words = 50;  // Forbidden ones, and as many required ones.
inline constexpr std::size_t rule_word_length = 60;
inline constexpr ByteSize starter_size = kib(64);
// Every compiled program gets a copy.
inline constexpr std::size_t data_files = 100;
inline constexpr ByteSize data_files_size = mib(16);

inline constexpr std::chrono::seconds time_limit{600};
inline constexpr ByteSize memory_limit = mib(65536);
inline constexpr std::size_t output_name_length = 100;

}  // namespace gavel::problems::limits

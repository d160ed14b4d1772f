// What the parts of the 2025-09 writer share.
#pragma once

#include <yaml-cpp/yaml.h>

#include <string>

#include "problems/package.hpp"
#include "problems/writing/layout.hpp"

namespace gavel::problems::writing {

struct Export {
    const Package& package;
    Layout layout;
    YAML::Node extras{YAML::NodeType::Map};  // gavel.yaml: what the format itself cannot say.
    std::vector<Message> warnings;

    void add_file(const std::string& path, const FileKey& key) { layout[path] = package.files.at(key); }
    void add_folder(const std::string& path, const Folder& folder) {
        for (const auto& [name, key] : folder) {
            add_file(path + "/" + name, key);
        }
    }
    void add_yaml(const std::string& path, const YAML::Node& settings) { layout[path] = YAML::Dump(settings) + "\n"; }
};

void write_programs(Export& out);
void write_tests(Export& out);
void write_own_rules(Export& out);
// `whose` is a program's path, or "submissions".
void write_build_rules(Export& out, const std::string& whose, const BuildRules& rules);

}  // namespace gavel::problems::writing

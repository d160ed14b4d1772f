// Turns the tokens of a declaration in C, C++ or Java into the names and types of an Interface.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "judge/pipeline/calls/signatures.hpp"

namespace gavel::pipeline {

class TypeSpeller {
public:
    explicit TypeSpeller(bool is_java) : is_java_{is_java} {}

    void add_alias(std::string_view name, std::string type);

    // Without modifiers, namespaces, references and aliases.
    [[nodiscard]] std::string type(TokenRun tokens) const;
    // For a parameter, a field or a typedef, such as `const int values[]` or `int k = 1`.
    [[nodiscard]] problems::calls::Parameter declared(TokenRun tokens) const;

private:
    bool is_java_;
    std::map<std::string, std::string, std::less<>> aliases_;
};

}  // namespace gavel::pipeline

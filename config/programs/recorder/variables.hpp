// The part of hooks.cpp that knows which variables a program has just now.
#pragma once

#include "values.hpp"

namespace {

constexpr std::size_t most_variables_of_a_call = 30;

struct Variable {
    long id;
    const char* name;
    long line;
    const char* description;
    Address address;
    long size;
    long element_size;
    std::string last_words;  // If its scope has ended within the present step.

    [[nodiscard]] Type type() const {
        static auto& known = *new std::map<const char*, Type>;
        const auto [found, is_new] = known.try_emplace(description);
        if (is_new) {
            std::istringstream words{description};
            found->second.read(words);
        }
        Type type = found->second;
        type.size = size;
        if (element_size > 0) {
            type.parts[0].size = element_size;
        }
        return type;
    }

    // Its line in the recording.
    [[nodiscard]] std::string words() const {
        if (!last_words.empty()) {
            return last_words;
        }
        const Value value = value_of(type(), address);
        std::string text = (value.is_list ? "list\t" : "value\t") + std::string{name};
        for (const std::string& item : value.items) {
            text += '\t' + item;
        }
        return text + '\n';
    }
};

struct Site;

struct Call {
    const char* function;
    std::vector<Variable> variables;
    Site* at = nullptr;

    Variable* find(long id) {
        const auto found =
            std::find_if(variables.begin(), variables.end(), [&](const Variable& one) { return one.id == id; });
        return found == variables.end() ? nullptr : &*found;
    }

    void declare(const Variable& variable) {
        Variable* known = find(variable.id);
        (known != nullptr ? *known : variables.emplace_back()) = variable;
    }

    void drop_ended() {
        const auto has_ended = [](const Variable& variable) { return !variable.last_words.empty(); };
        variables.erase(std::remove_if(variables.begin(), variables.end(), has_ended), variables.end());
    }

    [[nodiscard]] std::string words(std::size_t depth) const {
        std::string text = "call\t" + std::to_string(depth) + '\t' + function + '\n';
        for (std::size_t i = 0; i < std::min(variables.size(), most_variables_of_a_call); ++i) {
            text += variables[i].words();
        }
        return text;
    }
};

// The first holds the global variables. It is never destroyed, since the program's own destructors are recorded too.
std::vector<Call>& calls = *new std::vector<Call>{{"", {}}};

struct Owner {
    const Variable* variable = nullptr;
    std::string name;  // With the path to the part.
    long line = 0;     // Of the declaration, if it is a whole variable of the present call.
    bool allocated = false;
};

// The variable that holds this memory, or else the outermost that points to it.
Owner owner_of(Address address, long size) {
    for (const Call& call : calls) {
        for (const Variable& variable : call.variables) {
            if (!variable.last_words.empty()) {
                continue;
            }
            if (address >= variable.address && address < variable.address + variable.size) {
                const std::string path = path_to(variable.type(), address - variable.address, size);
                return {&variable, variable.name + path, path.empty() && &call == &calls.back() ? variable.line : 0};
            }
            if (Type type = variable.type(); type.kind == "pointer") {
                const Address block = load<Address>(variable.address);
                type.kind = "array";
                type.size = address >= block ? allocated_size(block) : 0;
                if (address >= block && address < block + type.size) {
                    return {&variable, variable.name + path_to(type, address - block, size), 0, true};
                }
            }
        }
    }
    return {};
}

std::string name_of_memory(Address address, long size) {
    return owner_of(address, size).name;
}

}  // namespace

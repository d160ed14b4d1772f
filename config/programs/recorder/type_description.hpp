// The part of plugin.cpp that puts a type into words for values.hpp: a kind, a size in bytes, a count, and that many
// parts, each with a name, an offset and a type. `int[3]` is `array 12 1 - 0 signed 4 0`.
#pragma once

namespace {

constexpr int deepest_description = 5;
constexpr int most_described_fields = 12;

std::string description_of(tree type, int depth = 0);

std::string described(const char* kind, tree type, int count = 0, const std::string& parts = "") {
    return kind + (' ' + std::to_string(MAX(int_size_in_bytes(type), 0))) + ' ' + std::to_string(count) + parts;
}

std::string described_with(const char* kind, tree type, tree element, int depth) {
    return described(kind, type, 1, " - 0 " + description_of(element, depth + 1));
}

// A field, or a name for a type. Null when there is none.
tree member_type(tree type, const char* name) {
    for (tree member = TYPE_FIELDS(type); member != NULL_TREE; member = DECL_CHAIN(member)) {
        if (DECL_NAME(member) != NULL_TREE && id_equal(DECL_NAME(member), name)) {
            return TREE_TYPE(member);
        }
    }
    return NULL_TREE;
}

std::string fields_description(tree type, int depth) {
    std::string parts;
    int count = 0;
    for (tree field = TYPE_FIELDS(type); field != NULL_TREE && count < most_described_fields;
         field = DECL_CHAIN(field)) {
        if (TREE_CODE(field) == FIELD_DECL && DECL_NAME(field) != NULL_TREE && !DECL_ARTIFICIAL(field) &&
            !DECL_BIT_FIELD_TYPE(field) && tree_fits_shwi_p(byte_position(field))) {
            parts += std::string{' '} + IDENTIFIER_POINTER(DECL_NAME(field)) + ' ' +
                     std::to_string(int_byte_position(field)) + ' ' + description_of(TREE_TYPE(field), depth + 1);
            ++count;
        }
    }
    return described("struct", type, count, parts);
}

std::string library_description(tree type, const std::string& name, int depth) {
    tree element = member_type(type, "value_type");
    if (name == "pair") {
        return fields_description(type, depth);
    }
    if (tree inner = member_type(type, "c"); inner != NULL_TREE && element != NULL_TREE) {
        return description_of(inner, depth);  // A stack or a queue.
    }
    if (element == NULL_TREE) {
        return described("other", type);
    }
    if (name == "basic_string") {
        return described(int_size_in_bytes(element) == 1 ? "string" : "other", type);
    }
    if (name == "vector" && TREE_CODE(element) == BOOLEAN_TYPE) {
        return described("bits", type);
    }
    if (name == "set" || name == "multiset" || name == "map" || name == "multimap") {
        return described_with("tree", type, element, depth);
    }
    return name == "array" || name == "vector" || name == "deque" ? described_with(name.c_str(), type, element, depth)
                                                                  : described("other", type);
}

std::string description_of(tree type, int depth) {
    type = TYPE_MAIN_VARIANT(type);
    if (depth > deepest_description || !COMPLETE_TYPE_P(type)) {
        return described("other", type);
    }
    switch (TREE_CODE(type)) {
        case BOOLEAN_TYPE:
            return described("bool", type);
        case INTEGER_TYPE:
        case ENUMERAL_TYPE:
            return described(type == char_type_node ? "char" : TYPE_UNSIGNED(type) ? "unsigned" : "signed", type);
        case REAL_TYPE:
            return described("real", type);
        case POINTER_TYPE:
            return described_with("pointer", type, TREE_TYPE(type), depth);
        case REFERENCE_TYPE:
            return described_with("reference", type, TREE_TYPE(type), depth);
        case ARRAY_TYPE:
            return described_with("array", type, TREE_TYPE(type), depth);
        case RECORD_TYPE:
            if (tree declaration = TYPE_STUB_DECL(type);
                declaration != NULL_TREE && DECL_IN_SYSTEM_HEADER(declaration)) {
                tree name = DECL_NAME(declaration);
                return library_description(type, name == NULL_TREE ? "" : IDENTIFIER_POINTER(name), depth);
            }
            return fields_description(type, depth);
        default:
            return described("other", type);
    }
}

}  // namespace

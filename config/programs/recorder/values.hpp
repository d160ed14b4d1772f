// The part of hooks.cpp that reads a program's values and puts them into words. Any pointer may be wild.
#pragma once

#include <sanitizer/asan_interface.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// GCC has them, but not their header.
extern "C" int __sanitizer_get_ownership(const void* address);
extern "C" std::size_t __sanitizer_get_allocated_size(const void* address);

namespace {

using Address = const char*;

// What fills memory that has no value yet. It is in no UTF-8 text, and makes numbers that no exercise has.
constexpr char unset_byte = '\xFE';
constexpr long most_items = 24;
constexpr long most_inner_items = 12;
constexpr long longest_text = 80;
constexpr std::size_t longest_item = 160;
constexpr const char* no_value = "?";
constexpr const char* and_more = "…";

// As type_description.hpp gives it.
struct Type {
    std::string kind;
    long size = 0;
    std::vector<Type> parts;
    std::string name;  // This and the offset are of a part.
    long offset = 0;

    void read(std::istream& words) {
        std::size_t count = 0;
        words >> kind >> size >> count;
        parts.resize(count);
        for (Type& part : parts) {
            words >> part.name >> part.offset;
            part.read(words);
        }
    }
};

bool is_unset(Address address, long size) {
    for (long i = 0; i < size; ++i) {
        if (address[i] != unset_byte) {
            return false;
        }
    }
    return size > 0;
}

// The kernel refuses to write a file from memory that is not there.
bool is_readable(Address address, long size) {
    static const int file = fileno(std::tmpfile());
    return syscall(SYS_pwrite64, file, address, size, 0L) == size &&
           __asan_region_is_poisoned(const_cast<char*>(address), size) == nullptr;
}

template <typename Scalar>
Scalar load(Address address, long index = 0) {
    return reinterpret_cast<const Scalar*>(address)[index];
}

// 0 unless malloc or new gave this very address.
long allocated_size(Address address) {
    return is_readable(address, 1) && __sanitizer_get_ownership(address) ? __sanitizer_get_allocated_size(address) : 0;
}

std::string escaped(char letter, bool in_text) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '\n' || letter == '\t' || letter == '\0' || letter == '\\') {
        return {'\\', letter == '\n' ? 'n' : letter == '\t' ? 't' : letter == '\0' ? '0' : letter};
    }
    if (code >= ' ' && code != 0x7F && (code < 0x80 || in_text)) {
        return {letter};
    }
    return {'\\', 'x', "0123456789abcdef"[code / 16], "0123456789abcdef"[code % 16]};
}

std::string quoted_text(Address letters, long length) {
    std::string text = "\"";
    for (long i = 0; i < std::min(length, longest_text); ++i) {
        text += escaped(letters[i], true);
    }
    return text + (length > longest_text ? and_more : "\"");
}

template <typename Number>
std::string digits_of(Address address) {
    char digits[64];
    return {digits, std::to_chars(digits, digits + sizeof digits, load<Number>(address)).ptr};
}

template <typename... Numbers>
std::string number_of_size(Address address, long size) {
    std::string text = and_more;
    ((text = sizeof(Numbers) == size ? digits_of<Numbers>(address) : text), ...);
    return text;
}

// The elements of an array or a container: the first few, and how many there are. The layouts are libstdc++'s.
struct Elements {
    std::vector<Address> first;
    long count = -1;  // If they cannot be read.

    static Elements in_a_row(Address begin, long bytes, long size) {
        Elements elements{{}, size > 0 && bytes >= 0 ? bytes / size : -1};
        for (long i = 0; i < std::min(elements.count, most_items); ++i) {
            elements.first.push_back(begin + i * size);
        }
        return elements;
    }

    static Elements of_vector(Address vector, long size) {
        const Address begin = load<Address>(vector);
        const long bytes = load<Address>(vector, 1) - begin;
        return is_readable(begin, std::min(bytes, most_items * size)) ? in_a_row(begin, bytes, size) : Elements{};
    }

    static Elements of_deque(Address deque, long size) {
        struct Iterator {
            Address at, begin, end;
            const Address* block;
        };
        Iterator from = load<Iterator>(deque + 2 * sizeof(Address));
        const Iterator to = load<Iterator>(deque + 2 * sizeof(Address), 1);
        const long block_bytes = from.end - from.begin;
        Elements elements{{},
                          ((to.block - from.block) * block_bytes + (to.at - to.begin) - (from.at - from.begin)) / size};
        for (long i = 0; i < std::min(elements.count, most_items); ++i, from.at += size) {
            if (from.at == from.end && is_readable(reinterpret_cast<Address>(++from.block), sizeof(Address))) {
                from.at = *from.block;
                from.end = from.at + block_bytes;
            }
            if (!is_readable(from.at, size)) {
                return {};
            }
            elements.first.push_back(from.at);
        }
        return elements;
    }

    static Elements of_tree(Address tree, long tree_size, long size) {
        const auto& header =
            *reinterpret_cast<const std::_Rb_tree_header*>(tree + tree_size - sizeof(std::_Rb_tree_header));
        Elements elements{{}, static_cast<long>(header._M_node_count)};
        const std::_Rb_tree_node_base* node = header._M_header._M_left;
        for (long i = 0; i < std::min(elements.count, most_items); ++i, node = std::_Rb_tree_increment(node)) {
            if (!is_readable(reinterpret_cast<Address>(node), sizeof *node + size)) {
                return {};
            }
            elements.first.push_back(reinterpret_cast<Address>(node + 1));
        }
        return elements;
    }
};

struct Value {
    std::vector<std::string> items;
    bool is_list = false;

    Value(std::string text) : items{std::move(text)} {}
    Value(const char* text) : items{text} {}
    explicit Value(std::vector<std::string> list) : items{std::move(list)}, is_list{true} {}
};

// The variable or the part of one that lies at an address, such as `v[2]`; or nothing.
std::string name_of_memory(Address address, long size);

Value value_of(const Type& type, Address address);

std::string joined(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        text += i > 0 ? ", " : "";
        if (i == most_inner_items || text.size() > longest_item) {
            return text + and_more;
        }
        text += items[i];
    }
    return text;
}

std::string text_of(const Type& type, Address address) {
    const Value value = value_of(type, address);
    return value.is_list ? '[' + joined(value.items) + ']' : value.items.front();
}

// A long array is mostly unused, so the run of like items that it ends in is cut short.
Value list_of(const Type& element, const Elements& elements) {
    if (elements.count < 0) {
        return no_value;
    }
    std::vector<std::string> items;
    for (const Address address : elements.first) {
        items.push_back(text_of(element, address));
    }
    if (elements.count > most_items || (elements.count > most_inner_items && items.back() == no_value)) {
        while (items.size() > 1 && items.back() == items[items.size() - 2]) {
            items.pop_back();
        }
        items.emplace_back(and_more);
    }
    return Value{items};
}

Value array_value(const Type& element, Address begin, long bytes) {
    if (element.kind == "char") {
        const Address limit = begin + std::min(bytes, longest_text + 1);
        const Address end = std::find_if(begin, limit, [](char letter) { return letter == 0 || letter == unset_byte; });
        if (end - begin > longest_text || (end < limit && *end == 0)) {
            return quoted_text(begin, end - begin);
        }
    }
    return list_of(element, Elements::in_a_row(begin, bytes, element.size));
}

Value pointer_value(const Type& target, Address address) {
    if (address == nullptr) {
        return "NULL";
    }
    if (const long bytes = allocated_size(address); bytes > 0 && target.kind != "other") {
        return bytes == target.size ? "→ " + text_of(target, address) : array_value(target, address, bytes);
    }
    if (target.kind == "char") {
        long length = 0;
        while (length <= longest_text && is_readable(address + length, 1)) {
            if (address[length++] == 0) {
                return array_value(target, address, length);
            }
        }
    }
    const std::string name = name_of_memory(address, target.size);
    return "→ " + (name.empty() ? and_more : name);
}

Value bits_value(const std::vector<bool>& bits) {
    if (!bits.empty() && !is_readable(load<Address>(reinterpret_cast<Address>(&bits)), sizeof(long))) {
        return no_value;
    }
    std::vector<std::string> items;
    for (std::size_t i = 0; i < std::min<std::size_t>(bits.size(), most_items + 1); ++i) {
        items.emplace_back(i == most_items ? and_more : bits[i] ? "true" : "false");
    }
    return Value{items};
}

Value value_of(const Type& type, Address address) {
    const std::string& kind = type.kind;
    if (kind == "array") {
        return array_value(type.parts[0], address, type.size);
    }
    if (kind == "struct") {
        std::vector<std::string> fields;
        for (const Type& field : type.parts) {
            fields.push_back(field.name + ": " + text_of(field, address + field.offset));
        }
        return '{' + joined(fields) + '}';
    }
    if (kind == "other") {
        return and_more;
    }
    if (is_unset(address, type.size)) {
        return no_value;
    }
    if (kind == "signed") {
        return number_of_size<signed char, short, int, long, __int128>(address, type.size);
    }
    if (kind == "unsigned") {
        return number_of_size<unsigned char, unsigned short, unsigned, unsigned long>(address, type.size);
    }
    if (kind == "real") {
        return number_of_size<float, double, long double>(address, type.size);
    }
    if (kind == "char") {
        return '\'' + escaped(*address, false) + '\'';
    }
    if (kind == "bool") {
        return *address != 0 ? "true" : "false";
    }
    if (kind == "string") {
        const auto& text = *reinterpret_cast<const std::string*>(address);
        const long length = std::min<std::size_t>(text.size(), longest_text + 1);
        return is_readable(text.data(), length) ? quoted_text(text.data(), length) : no_value;
    }
    if (kind == "bits") {
        return bits_value(*reinterpret_cast<const std::vector<bool>*>(address));
    }
    const Type& element = type.parts[0];
    if (kind == "pointer") {
        return pointer_value(element, load<Address>(address));
    }
    if (kind == "reference") {
        return is_readable(load<Address>(address), std::min(element.size, longest_text))
                   ? value_of(element, load<Address>(address))
                   : no_value;
    }
    if (element.size == 0) {
        return and_more;
    }
    return list_of(element, kind == "vector"  ? Elements::of_vector(address, element.size)
                            : kind == "deque" ? Elements::of_deque(address, element.size)
                                              : Elements::of_tree(address, type.size, element.size));
}

// What follows a variable's name to name its part of this size and offset, such as `[2].x`.
std::string path_to(const Type& type, long offset, long size) {
    if (type.size <= size) {
        return "";
    }
    for (const Type& part : type.parts) {
        if (type.kind == "array" && part.size > 0) {
            return '[' + std::to_string(offset / part.size) + ']' + path_to(part, offset % part.size, size);
        }
        if (type.kind == "struct" && offset >= part.offset && offset < part.offset + part.size) {
            return '.' + part.name + path_to(part, offset - part.offset, size);
        }
    }
    return "";
}

}  // namespace

#include "problems/calls/types.hpp"

#include <optional>

#include "problems/calls/notation.hpp"
#include "support/strings.hpp"

namespace gavel::problems::calls {
namespace {

// C takes the words of `unsigned long int` in any order.
std::optional<Type> integer_named(std::string_view name) {
    Type type{.kind = Type::Kind::integer, .name = std::string{name}, .bits = 32};
    for (const std::string& word : words_of(name)) {
        if (word == "short" || word == "long") {
            type.bits = word == "short" ? 16 : 64;
        } else if (word == "unsigned") {
            type.is_unsigned = true;
        } else if (word != "int" && word != "signed") {
            return std::nullopt;
        }
    }
    return name.empty() ? std::nullopt : std::optional{std::move(type)};
}

Type type_named(std::string_view name) {
    using enum Type::Kind;
    struct Family {
        Type::Kind kind;
        int bits;
        std::string_view names;  // Parted by commas.
    };
    static const std::vector<Family> families{
        {nothing, 0, "void"},
        {boolean, 0, "bool,_Bool,boolean,Boolean"},
        {character, 0, "char,Character"},
        {integer, 8, "signed char,unsigned char,int8_t,uint8_t,byte,Byte"},
        {integer, 16, "int16_t,uint16_t,Short"},
        {integer, 32, "int32_t,uint32_t,Integer"},
        {integer, 64, "int64_t,uint64_t,size_t,ssize_t,ptrdiff_t,Long"},
        {integer, 0, "BigInteger"},
        {real, 32, "float,Float"},
        {real, 64, "double,long double,Double"},
        {text, 0, "string,string_view,String,StringBuilder,CharSequence"},
        {list, 0, "vector,list,deque,array,List,ArrayList,LinkedList,Collection,Iterable,Queue,Deque,ArrayDeque"},
        {tuple, 0, "pair,tuple,Entry"},
        {set, 0, "set,unordered_set,Set,HashSet,LinkedHashSet,TreeSet,SortedSet"},
        {map, 0, "map,unordered_map,Map,HashMap,LinkedHashMap,TreeMap,SortedMap"},
        {optional, 0, "optional,Optional"}};
    for (const Family& family : families) {
        for (std::string_view names = family.names; !names.empty();) {
            if (take_until(names, ",") == name) {
                const bool is_unsigned = family.kind == integer && (name.starts_with('u') || name == "size_t");
                return {
                    .kind = family.kind, .name = std::string{name}, .bits = family.bits, .is_unsigned = is_unsigned};
            }
        }
    }
    return integer_named(name).value_or(Type{.name = std::string{name}});
}

bool take_mark(std::string_view& text, std::string_view mark) {
    text = trimmed(text);
    const bool found = text.starts_with(mark);
    text.remove_prefix(found ? mark.size() : 0);
    return found;
}

Type holding(Type::Kind kind, Type part) {
    Type whole{.kind = kind};
    whole.parts.push_back(std::move(part));
    return whole;
}

Type take_type(std::string_view& text, int depth) {
    take_mark(text, "const ");
    const std::string_view name = text.substr(0, text.find_first_of("<>,*["));
    text.remove_prefix(name.size());
    Type type = type_named(trimmed(name));
    if (depth < deepest_nesting && take_mark(text, "<")) {
        do {
            type.parts.push_back(take_type(text, depth + 1));
        } while (take_mark(text, ","));
        take_mark(text, ">");
    }
    if (type.kind == Type::Kind::list) {
        type.parts.resize(1);  // Without the size of a std::array.
    }
    for (; depth < deepest_nesting; ++depth) {
        if (take_mark(text, "[]")) {
            type = holding(Type::Kind::list, std::move(type));
        } else if (!take_mark(text, "*")) {
            break;
        } else if (type.kind == Type::Kind::character) {
            type = Type{.kind = Type::Kind::text, .name = "char*"};
        } else {
            type = holding(Type::Kind::pointer, std::move(type));
        }
    }
    return type;
}

}  // namespace

Type type_of(std::string_view spelling) {
    Type type = take_type(spelling, 0);
    return spelling.empty() ? type : Type{};
}

bool is_length(const Signature& signature, std::size_t parameter) {
    if (parameter == 0 || type_of(signature.parameters.at(parameter).type).kind != Type::Kind::integer) {
        return false;
    }
    const Type before = type_of(signature.parameters[parameter - 1].type);
    return before.kind == Type::Kind::pointer && before.parts.front().kind != Type::Kind::other;
}

}  // namespace gavel::problems::calls

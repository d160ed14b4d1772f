// What C++11 and later add to the driver; see values.h. It tells the library's types by their members, and so includes
// none of them.
#include <exception>
#include <type_traits>
#include <utility>

void* gavel_exception_type() __asm__("__cxa_current_exception_type");
char* gavel_demangle(const char*, char*, gavel_size*, int*) __asm__("__cxa_demangle");

struct gavel_unset {};
inline void* operator new(gavel_size size, gavel_unset) {
    return gavel_with_junk(::operator new(size), size);
}

namespace gavel_driver {

// Of the overloads that take a type, the one with the highest rank is used.
template <int N>
struct rank : rank<N - 1> {};
template <>
struct rank<0> {};
typedef rank<7> any;
template <bool Condition>
using when = typename std::enable_if<Condition, int>::type;

template <class T, when<std::is_arithmetic<T>::value> = 0>
void show(const T& number, rank<7>) {
    if (std::is_same<T, bool>::value)
        gavel_show_truth(number != 0);
    else if (std::is_same<T, char>::value)
        gavel_show_letter((char)number);
    else if (std::is_floating_point<T>::value)
        gavel_show_real((double)number, sizeof(T) == sizeof(float));
    else if (std::is_signed<T>::value)
        gavel_show_whole((long long)number);
    else
        gavel_show_unsigned((unsigned long long)number);
}

template <class T, when<std::is_enum<T>::value> = 0>
void show(const T& constant, rank<7>) {
    gavel_show_whole((long long)constant);
}

template <class T, when<std::is_convertible<T, const char*>::value> = 0>
void show(const T& text, rank<6>) {
    gavel_show_string(text);
}

template <class T, class = typename T::traits_type>
void show(const T& text, rank<5>) {
    gavel_show_text(text.data(), text.size());
}

template <class T, class = typename T::mapped_type>
void show(const T& map, rank<4>) {
    gavel_put("{");
    for (auto pair = map.begin(); pair != map.end(); ++pair) {
        gavel_put(pair == map.begin() ? "" : ", ");
        show(pair->first, any()), gavel_put(": "), show(pair->second, any());
    }
    gavel_put("}");
}

template <class T>
void show_items(const T& items, const char* open, const char* close) {
    gavel_put(open);
    for (auto item = items.begin(); item != items.end(); ++item) {
        gavel_put(item == items.begin() ? "" : ", ");
        show(static_cast<const typename T::value_type&>(*item), any());
    }
    gavel_put(close);
}

template <class T, class = typename T::key_type>
void show(const T& set, rank<3>) {
    set.empty() ? gavel_put("set()") : show_items(set, "{", "}");
}

template <class T, class = typename T::value_type, class = typename T::iterator>
void show(const T& list, rank<2>) {
    show_items(list, "[", "]");
}

template <class T, class = decltype(std::declval<T>().has_value()), class = typename T::value_type>
void show(const T& optional, rank<1>) {
    optional.has_value() ? show(*optional, any()) : gavel_put("None");
}

template <class T>
void show(const T&, rank<0>) {
    gavel_put("<object>");
}

template <class T, when<std::is_arithmetic<T>::value> = 0>
bool read(const gavel_value& value, T& number, rank<7>) {
    typedef typename std::conditional<(sizeof(T) > sizeof(double)), double, T>::type Stored;
    const char layout[] = {std::is_same<T, bool>::value       ? 'b'
                           : std::is_same<T, char>::value     ? 'c'
                           : std::is_floating_point<T>::value ? 'f'
                           : std::is_signed<T>::value         ? 'i'
                                                              : 'u',
                           char('0' + sizeof(Stored)), 0};
    Stored stored = Stored();
    return gavel_store(&value, layout, &stored) && (number = stored, true);
}

template <class T, class = typename T::traits_type>
bool read(const gavel_value& value, T& text, rank<5>) {
    return value.kind == '\'' && (text = T(value.text, value.count), true);
}

template <class Item, class T>
bool read_items(const gavel_value& value, T& items) {
    for (gavel_size i = 0; i < value.count; ++i) {
        Item item = Item();
        if (!read(*value.items[i], item, any()))
            return false;
        items.insert(items.end(), std::move(item));
    }
    return true;
}

template <class T, class = typename T::mapped_type>
bool read(const gavel_value& value, T& map, rank<4>) {
    return (value.kind == ':' || (value.kind == '{' && !value.count)) &&
           read_items<std::pair<typename T::key_type, typename T::mapped_type>>(value, map);
}

template <class T, when<std::is_arithmetic<typename T::value_type>::value> = 0>
auto reserve_with_junk(T& vector, gavel_size count, rank<1>) -> decltype(void(vector.data() + 1)) {
    vector.reserve(count + gavel_spare_items);
    if (vector.capacity())
        gavel_with_junk(vector.data(), vector.capacity() * sizeof(typename T::value_type));
}
template <class T>
void reserve_with_junk(T&, gavel_size, rank<0>) {}

template <class T, class = typename T::allocator_type>
bool read(const gavel_value& value, T& items, rank<2>) {
    reserve_with_junk(items, value.count, any());
    return (value.kind == '[' || value.kind == '{' || value.kind == '(') &&
           read_items<typename T::value_type>(value, items);
}

template <class T, class = decltype(std::declval<T>().has_value())>
bool read(const gavel_value& value, T& optional, rank<1>) {
    return value.kind == 'n' || read(value, optional.emplace(), any());
}

// The parts of a pair, a tuple or an array, up to the N-th.
template <gavel_size N>
struct parts {
    template <class T>
    static void show_each(const T& tuple) {
        parts<N - 1>::show_each(tuple);
        gavel_put(N > 1 ? ", " : ""), show(std::get<N - 1>(tuple), any());
    }
    template <class T>
    static bool read_each(const gavel_value& value, T& tuple) {
        return parts<N - 1>::read_each(value, tuple) && read(*value.items[N - 1], std::get<N - 1>(tuple), any());
    }
};
template <>
struct parts<0> {
    template <class T>
    static void show_each(const T&) {}
    template <class T>
    static bool read_each(const gavel_value&, T&) {
        return true;
    }
};

template <class T, gavel_size N = std::tuple_size<T>::value>
void show(const T& tuple, rank<1>) {
    gavel_put("("), parts<N>::show_each(tuple), gavel_put(N == 1 ? ",)" : ")");
}

template <class T, gavel_size N = std::tuple_size<T>::value>
bool read(const gavel_value& value, T& tuple, rank<1>) {
    return (value.kind == '(' || value.kind == '[') && value.count == N && parts<N>::read_each(value, tuple);
}

// What gavel_dispatch() is made of.

template <class T>
bool pass(gavel_size index, T& argument) {
    if (!read(*gavel_line.slots[index].value, argument, any()))
        return false;
    show(argument, any());
    gavel_line.slots[index].before = gavel_take();
    return true;
}

template <class T>
bool pass(gavel_size index, T*& argument, const char* layout) {
    return gavel_hand_over(index, layout) && (argument = (T*)gavel_line.slots[index].pointer, true);
}

template <class T>
void compare(gavel_size index, const T& argument) {
    show(argument, any());
    gavel_compare(&gavel_line.slots[index]);
}

template <class Class>
Class& self() {
    return *(Class*)gavel_line.object->object;
}

template <class Class>
Class& one() {
    static Class* instance = new Class();
    return *instance;
}

// A result that later lines may use.
struct object {
    const void* address;
    const char* name;
};
inline void show(const object& result, any) {
    gavel_show_object(result.address, result.name);
}
template <class Class>
object kept(const Class* result, const char* name) {
    return {result, name};
}
template <class Class>
object kept(const Class& result, const char* name) {
    return {&result, name};
}
template <class Class>
object kept(Class&& result, const char* name) {
    return {new Class(std::move(result)), name};
}

inline const char* library_base(const std::exception& error) {
#ifdef _GLIBCXX_STDEXCEPT
    if (dynamic_cast<const std::invalid_argument*>(&error))
        return "invalid_argument";
    if (dynamic_cast<const std::out_of_range*>(&error))
        return "out_of_range";
    if (dynamic_cast<const std::domain_error*>(&error))
        return "domain_error";
    if (dynamic_cast<const std::logic_error*>(&error))
        return "logic_error";
    if (dynamic_cast<const std::runtime_error*>(&error))
        return "runtime_error";
#endif
    return "exception";
}

// Standard error gets what it would if nothing had caught the exception.
inline void note_exception(const std::exception* error) {
    const char* type = gavel_demangle(((const char**)gavel_exception_type())[1], 0, 0, 0);
    const char* name = type = type ? type : "exception";
    for (const char* at = type; *at && *at != '<'; ++at)
        name = *at == ':' ? at + 1 : name;
    gavel_take();
    gavel_put("terminate called after throwing an instance of '"), gavel_put(type), gavel_put("'\n");
    if (error)
        gavel_put("  what():  "), gavel_put(error->what()), gavel_put("\n");
    gavel_syscall(SYS_write, 2L, gavel_bytes, gavel_length);
    gavel_take();
    name = gavel_word(&name, "<(;");
    gavel_put("throws "), gavel_put(name);
    if (error && !gavel_same(name, library_base(*error)) && !gavel_skip(&type, "std::"))
        gavel_put("("), gavel_put(library_base(*error)), gavel_put(")");
    gavel_line.ending = gavel_take();
}

// The comma shows a result, and a call that has none leaves the built-in comma to run.
struct result {};
template <class T>
int operator,(const T& value, result) {
    return show(value, any()), 0;
}
inline void finish(int) {}
inline void finish(result) {
    gavel_show_nothing();
}

// False if the program has nothing that takes these arguments, which is no error as long as no test calls it.
template <class Caller, class... A>
auto call(rank<1>, Caller caller, A&... a) -> decltype(void(caller(a...)), true) {
    try {
        finish((caller(a...), result()));
        gavel_returned();
    } catch (const std::exception& error) {
        note_exception(&error);
    } catch (...) {
        note_exception(nullptr);
    }
    return true;
}
template <class... A>
bool call(rank<0>, A&&...) {
    return false;
}

}  // namespace gavel_driver

// In the expression, `gavel_class` is the class and `gavel_a...` are the arguments.
#define GAVEL_CALLER(name, Class, ...)                                        \
    struct name {                                                             \
        template <class gavel_class = Class, class... gavel_types>            \
        auto operator()(gavel_types&... gavel_a) -> decltype((__VA_ARGS__)) { \
            return __VA_ARGS__;                                               \
        }                                                                     \
    };

// The driver for C and C++ is this file, arguments.h and lines.h, appended to the program in that order. So it declares
// no name that the program might have, and includes no library. This part reads and shows values.
#include <sys/syscall.h>

#pragma GCC push_options
#pragma GCC optimize("O0")  // For the time of compiling.

typedef __SIZE_TYPE__ gavel_size;
long gavel_syscall(long, ...) __asm__("syscall");
double gavel_strtod(const char*, char**) __asm__("strtod");
int gavel_fflush(void*) __asm__("fflush");

// A value's kind is its opening mark, or 'n' for None, 'b' for a truth, 'i', 'f', or ':' for a map of pairs.
typedef struct gavel_value {
    char kind;
    char* text;  // Also a number's spelling, and an object's class.
    gavel_size count;
    struct gavel_value** items;
    void* object;
} gavel_value;

typedef struct gavel_variable {
    const char* name;
    gavel_value* value;
    struct gavel_variable* earlier;
} gavel_variable;

// What a parameter gets.
typedef struct {
    gavel_value* value;
    gavel_size position;  // Among the written arguments, from 1.
    const char* layout;   // Of a pointer: see gavel_store().
    char* before;
    long long whole;
    double real;
    void* pointer;
} gavel_slot;

static gavel_variable* gavel_variables;

static struct {
    gavel_value* object;
    const char* name;
    gavel_value* arguments;  // Null for an attribute.
    const char* lacking;     // A name that has no value, or no function.
    gavel_slot slots[32];
    gavel_size slot_count;
    char* ending;
    int returns_nothing;
    void* returned_object;
    char* changes;
} gavel_line;

// Text that is being put together.

static char* gavel_bytes;
static gavel_size gavel_length, gavel_room;

static void gavel_put_byte(int byte) {
    if (gavel_length == gavel_room) {
        gavel_room = 2 * gavel_room + 16;
        gavel_bytes = (char*)__builtin_realloc(gavel_bytes, gavel_room);
    }
    gavel_bytes[gavel_length++] = (char)byte;
}

static void gavel_put(const char* text) {
    while (*text)
        gavel_put_byte(*text++);
}

static char* gavel_take(void) {
    gavel_put_byte(0);
    char* text = gavel_bytes;
    gavel_bytes = 0, gavel_length = gavel_room = 0;
    return text;
}

static void gavel_put_file(long file) {
    char chunk[4096];
    for (long got; (got = gavel_syscall(SYS_read, file, chunk, sizeof chunk)) > 0;)
        for (long i = 0; i < got; ++i)
            gavel_put_byte(chunk[i]);
}

static int gavel_same(const char* a, const char* b) {
    while (*a && *a == *b)
        ++a, ++b;
    return *a == *b;
}

// Showing values.

static void gavel_show_unsigned(unsigned long long number) {
    if (number > 9)
        gavel_show_unsigned(number / 10);
    gavel_put_byte('0' + (int)(number % 10));
}

static void gavel_show_whole(long long number) {
    gavel_put(number < 0 ? "-" : "");
    gavel_show_unsigned(number < 0 ? 0 - (unsigned long long)number : (unsigned long long)number);
}

static void gavel_show_real(double number, int is_float) {
    char digits[40] = "nan";
    for (int precision = is_float ? 6 : 15; number == number && precision <= 17; ++precision) {
        __builtin_snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (is_float ? (float)gavel_strtod(digits, 0) == (float)number : gavel_strtod(digits, 0) == number)
            break;
    }
    gavel_put(digits);
    gavel_put(__builtin_strpbrk(digits, ".en") ? "" : ".0");
}

static void gavel_show_truth(int truth) {
    gavel_put(truth ? "True" : "False");
}

static void gavel_show_text(const char* text, gavel_size length) {
    gavel_put("'");
    for (gavel_size i = 0; i < length; ++i) {
        const unsigned char byte = (unsigned char)text[i];
        char escape[8];
        if (byte == '\n' || byte == '\'' || byte == '\\') {
            gavel_put(byte == '\n' ? "\\n" : byte == '\'' ? "\\'" : "\\\\");
        } else if (byte < ' ') {
            __builtin_snprintf(escape, sizeof escape, "\\x%02x", byte);
            gavel_put(escape);
        } else {
            gavel_put_byte(byte);
        }
    }
    gavel_put("'");
}

static void gavel_show_letter(char letter) {
    gavel_show_text(&letter, 1);
}

static void gavel_show_string(const char* text) {
    gavel_size length = 0;
    while (text && text[length])
        ++length;
    text ? gavel_show_text(text, length) : gavel_put("None");
}

static void gavel_show_object(const void* object, const char* name) {
    gavel_line.returned_object = (void*)object;
    object ? (gavel_put("<"), gavel_put(name), gavel_put(">")) : gavel_put("None");
}

static void gavel_show_nothing(void) {
    gavel_line.returns_nothing = 1;
    gavel_put("None");
}

// Reading values. gavel has written them, so they have no mistakes and one spelling.

static int gavel_skip(const char** at, const char* mark) {
    const char* text = *at;
    while (*mark && *text == *mark)
        ++text, ++mark;
    if (!*mark)
        *at = text;
    return !*mark;
}

static char* gavel_word(const char** at, const char* ends) {
    while (**at && !__builtin_strchr(ends, **at))
        gavel_put_byte(*(*at)++);
    return gavel_take();
}

static void gavel_read_escape(const char** at) {
    const char letter = *(*at)++;
    unsigned code = letter == 'n' ? '\n' : letter == 'r' ? '\r' : letter == 't' ? '\t' : (unsigned)letter;
    int digits = letter == 'x' ? 2 : letter == 'u' ? 4 : 0;
    for (code = digits ? 0 : code; digits--; ++*at)
        code = 16 * code + (**at <= '9' ? **at - '0' : **at - 'a' + 10);
    if (code < 0x80 || code >> 8 == 0xdc) {
        gavel_put_byte(code & 0xff);
        return;
    }
    if (code >= 0x800)
        gavel_put_byte(0xe0 | code >> 12);
    gavel_put_byte(code >= 0x800 ? 0x80 | (code >> 6 & 0x3f) : 0xc0 | code >> 6);
    gavel_put_byte(0x80 | (code & 0x3f));
}

static void gavel_add_item(gavel_value* value, gavel_value* item) {
    if ((value->count & (value->count - 1)) == 0)
        value->items = (gavel_value**)__builtin_realloc(value->items, (2 * value->count + 1) * sizeof item);
    value->items[value->count++] = item;
}

static gavel_value* gavel_new(char kind) {
    gavel_value* value = (gavel_value*)__builtin_calloc(1, sizeof *value);
    value->kind = kind;
    return value;
}

static gavel_value* gavel_named(const char* name) {
    for (gavel_variable* variable = gavel_variables; variable; variable = variable->earlier)
        if (gavel_same(variable->name, name))
            return variable->value;
    gavel_line.lacking = name;
    return gavel_new('n');
}

static gavel_value* gavel_parse(const char** at) {
    gavel_value* value = gavel_new(**at);
    if (gavel_skip(at, "set()")) {
        value->kind = '{';
    } else if (gavel_skip(at, "float('")) {
        value->kind = 'f', value->text = gavel_word(at, "'");
        gavel_skip(at, "')");
    } else if (gavel_skip(at, "<")) {
        value->text = gavel_word(at, ">");
        gavel_skip(at, ">");
    } else if (gavel_skip(at, "'") || gavel_skip(at, "\"")) {
        while (**at != value->kind)
            gavel_skip(at, "\\") ? gavel_read_escape(at) : gavel_put_byte(*(*at)++);
        ++*at;
        value->kind = '\'', value->count = gavel_length, value->text = gavel_take();
    } else if (gavel_skip(at, "[") || gavel_skip(at, "(") || gavel_skip(at, "{")) {
        while (!gavel_skip(at, "]") && !gavel_skip(at, ")") && !gavel_skip(at, "}")) {
            gavel_value* item = gavel_parse(at);
            if (gavel_skip(at, ": ")) {
                gavel_value* pair = gavel_new('(');
                gavel_add_item(pair, item);
                gavel_add_item(pair, gavel_parse(at));
                value->kind = ':', item = pair;
            }
            gavel_add_item(value, item);
            gavel_skip(at, ","), gavel_skip(at, " ");
        }
    } else {
        const char* word = value->text = gavel_word(at, ",:)]}\n");
        if (gavel_same(word, "None"))
            value->kind = 'n';
        else if (gavel_same(word, "True") || gavel_same(word, "False"))
            value->kind = 'b';
        else if (*word <= '9' || gavel_same(word, "inf") || gavel_same(word, "nan"))
            value->kind = __builtin_strpbrk(word, ".en") ? 'f' : 'i';
        else
            return gavel_named(word);
    }
    return value;
}

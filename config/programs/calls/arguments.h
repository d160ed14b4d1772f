// Passes values to a function of C or C++, and sees what it did to them. See values.h.

// A layout is a '*' for each pointer, and then 't' for a text, 'o' and a class for an object, or one of 'b', 'c', 'i',
// 'u' and 'f' with a size in bytes.
static gavel_size gavel_size_of(const char* layout) {
    return __builtin_strchr("*to", *layout) ? sizeof(void*) : (gavel_size)(layout[1] - '0');
}

// Fresh memory holds zeros, with which a value that was never set, or one past an array's end, would pass for right.
static void* gavel_with_junk(void* memory, gavel_size size) {
    return __builtin_memset(memory, 0x5a, size);
}

#ifdef __SANITIZE_ADDRESS__
enum { gavel_spare_items = 0 };  // It names the line that reads past the end.
#else
enum { gavel_spare_items = 1 };
#endif

// Returns whether the value fits. A pointer gets a list as an array, and anything else by itself.
static int gavel_store(const gavel_value* value, const char* layout, void* place) {
    const gavel_size size = gavel_size_of(layout);
    const int is_list = value->kind == '[';
    unsigned long long bits = 0;
    if (value->kind == 'n' && __builtin_strchr("*to", *layout)) {
        *(void**)place = 0;
        return 1;
    }
    switch (*layout++) {
        case '*': {
            const gavel_size count = is_list ? value->count : 1, step = gavel_size_of(layout);
            const gavel_size room = (count + gavel_spare_items) * step;
            char* array = *(char**)place = (char*)gavel_with_junk(__builtin_malloc(room), room);
            for (gavel_size i = 0; i < count; ++i)
                if (!gavel_store(is_list ? value->items[i] : value, layout, array + i * step))
                    return 0;
            return 1;
        }
        case 't':  // With room for the function to write in.
            if (value->kind != '\'')
                return 0;
            *(void**)place = __builtin_memcpy(__builtin_calloc(2 * value->count + 4096, 1), value->text, value->count);
            return 1;
        case 'o':
            *(void**)place = value->object;
            return value->kind == '<' && value->object && gavel_same(value->text, layout);
        case 'f':
            if (value->kind != 'f' && value->kind != 'i')
                return 0;
            if (size == sizeof(float))
                *(float*)place = (float)gavel_strtod(value->text, 0);
            else
                *(double*)place = gavel_strtod(value->text, 0);
            return 1;
        case 'b':
            if (value->kind != 'b')
                return 0;
            bits = *value->text == 'T';
            break;
        case 'c':
            if (value->kind != '\'' || value->count != 1)
                return 0;
            bits = (unsigned char)*value->text;
            break;
        default: {
            if (value->kind != 'i')
                return 0;
            const int is_signed = layout[-1] == 'i', negative = *value->text == '-';
            for (const char* digit = value->text + negative; *digit; ++digit)
                if (__builtin_mul_overflow(bits, 10, &bits) || __builtin_add_overflow(bits, *digit - '0', &bits))
                    return 0;
            if ((negative && !is_signed) || bits - negative > ~0ULL >> (64 - 8 * size + is_signed))
                return 0;
            bits = negative ? 0 - bits : bits;
        }
    }
    __builtin_memcpy(place, &bits, size);  // Its low bytes come first.
    return 1;
}

// The shape of an array is that of the value that it was made from.
static void gavel_show_stored(const gavel_value* value, const char* layout, const void* place) {
    const gavel_size size = gavel_size_of(layout), unused_bits = 64 - 8 * size;
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, place, size);
    if (*layout == '*' && bits && value->kind == '[') {
        gavel_put("[");
        for (gavel_size i = 0; i < value->count; ++i) {
            gavel_put(i ? ", " : "");
            gavel_show_stored(value->items[i], layout + 1, (char*)bits + i * gavel_size_of(layout + 1));
        }
        gavel_put("]");
    } else if (*layout == '*' && bits)
        gavel_show_stored(value, layout + 1, (void*)bits);
    else if (*layout == '*' || *layout == 'o')
        gavel_put(bits ? "<pointer>" : "None");
    else if (*layout == 't')
        gavel_show_string((char*)bits);
    else if (*layout == 'f')
        gavel_show_real(size == sizeof(float) ? *(float*)place : *(double*)place, size == sizeof(float));
    else if (*layout == 'b')
        gavel_show_truth(bits != 0);
    else if (*layout == 'c')
        gavel_show_letter((char)bits);
    else if (*layout == 'u')
        gavel_show_unsigned(bits);
    else
        gavel_show_whole((long long)(bits << unused_bits) >> unused_bits);
}

// What gavel_dispatch() is made of.

// `owner` is empty for a function.
static int gavel_is(const char* owner, const char* name) {
    const gavel_value* object = gavel_line.object;
    const int found = gavel_same(name, gavel_line.name) &&
                      (object ? object->kind == '<' && object->object && gavel_same(owner, object->text) : !*owner);
    gavel_line.lacking = found ? 0 : gavel_line.lacking;
    return found;
}

// `parameters` has an 'n' for each length of an array, which the call may leave out, and an 'a' for each other.
static int gavel_takes(const char* parameters) {
    if (!gavel_line.arguments)
        return 0;
    const gavel_size given = gavel_line.arguments->count;
    gavel_size count = 0, used = 0;
    while (parameters[count])
        ++count;
    __builtin_memset(gavel_line.slots, 0, sizeof gavel_line.slots);
    for (gavel_slot* slot = gavel_line.slots; *parameters; ++slot) {
        if (*parameters++ == 'n' && given < count) {
            gavel_show_unsigned(slot[-1].value->count);
            slot->value = gavel_new('i');
            slot->value->text = gavel_take();
        } else if (used < given) {
            slot->value = gavel_line.arguments->items[used];
            slot->position = ++used;
        } else {
            return 0;
        }
    }
    gavel_line.slot_count = count;
    return used == given;
}

static int gavel_hand_over(gavel_size index, const char* layout) {
    gavel_slot* slot = &gavel_line.slots[index];
    unsigned long long bits = 0;
    if (*layout == 'f')
        return gavel_store(slot->value, "f8", &slot->real);
    if (!gavel_store(slot->value, layout, &bits))
        return 0;
    const gavel_size unused_bits = *layout == 'i' ? 64 - 8 * gavel_size_of(layout) : 0;
    slot->whole = (long long)(bits << unused_bits) >> unused_bits;
    slot->pointer = (void*)bits;
    if (*layout == '*' || *layout == 't') {
        gavel_show_stored(slot->value, slot->layout = layout, &slot->pointer);
        slot->before = gavel_take();
    }
    return 1;
}

// The argument has just been shown again. If it was a variable, that keeps the change.
static void gavel_compare(gavel_slot* slot) {
    const char* after = gavel_take();
    if (gavel_same(slot->before, after))
        return;
    if (gavel_line.returns_nothing) {
        gavel_put(gavel_line.changes ? gavel_line.changes : "");
        gavel_put("; argument "), gavel_show_unsigned(slot->position), gavel_put(" becomes "), gavel_put(after);
        gavel_line.changes = gavel_take();
    }
    *slot->value = *gavel_parse(&after);
}

// The result has just been shown.
static int gavel_returned(void) {
    const char* result = gavel_take();
    gavel_put("returns "), gavel_put(result);
    gavel_line.ending = gavel_take();
    for (gavel_slot* slot = gavel_line.slots; slot < gavel_line.slots + gavel_line.slot_count; ++slot) {
        if (slot->layout) {
            gavel_show_stored(slot->value, slot->layout, &slot->pointer);
            gavel_compare(slot);
        }
    }
    return 1;
}

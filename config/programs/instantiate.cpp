// A g++ plugin. g++ writes a precompiled header before it instantiates the templates that the header itself uses, so
// each source would do that again: half of its time. With this plugin, a pragma at the header's end does it.
// It declares what it uses of cc1plus, and so needs no package of plugin headers.

struct cpp_reader;
extern int at_eof;
void instantiate_pending_templates(int retries);
void c_register_pragma(const char* space, const char* name, void (*handler)(cpp_reader*));

extern "C" {
int get_named_event_id(const char* name, int insert);
void register_callback(const char* plugin, int event, void (*callback)(void*, void*), void* data);
int plugin_is_GPL_compatible;

int plugin_init(void*, void*) {
    register_callback(
        "instantiate", get_named_event_id("PLUGIN_PRAGMAS", 0),
        [](void*, void*) {
            c_register_pragma("gavel", "instantiate", [](cpp_reader*) {
                at_eof = 1;  // As when g++ does it. Without this, g++ 14 crashes on each source.
                instantiate_pending_templates(0);
                at_eof = 0;
            });
        },
        nullptr);
    return 0;
}
}

// A plugin for gcc and g++ that makes a program call hooks.cpp as it runs. Its arguments are `file=PATH` for each file
// to record, and `variables` if those are wanted too.

#define INCLUDE_STRING
#define INCLUDE_SET
// clang-format off: GCC's headers depend on their order.
#include "gcc-plugin.h"
#include "plugin-version.h"
#include "tree.h"
#include "stringpool.h"
#include "tree-pass.h"
#include "context.h"
#include "function.h"
#include "basic-block.h"
#include "fold-const.h"
#include "gimple-expr.h"
#include "gimple.h"
#include "gimple-iterator.h"
#include "gimplify.h"
#include "langhooks.h"
// clang-format on

#include "type_description.hpp"

int plugin_is_GPL_compatible;

// Only g++ has it, and g++ 14 crashes on a call of a function that lacks what it adds.
void retrofit_lang_decl(tree declaration) __attribute__((weak));

namespace {

using Names = std::set<std::string>;

const Names stream_reads{"operator>>", "getline", "get"};
const Names stdio_reads{"getchar", "getc", "fgetc", "fgets", "gets", "getchar_unlocked"};
const Names scans{"scanf", "fscanf"};
const Names read_checks{"feof", "eof", "fail", "good", "peek", "operator!", "operator bool", "operator void*"};

Names recorded_files;
bool with_variables = false;

bool is_recorded(tree function) {
    const char* file = DECL_SOURCE_FILE(function);
    return file != nullptr && recorded_files.count(file) > 0 &&
           (!DECL_ARTIFICIAL(function) || DECL_LAMBDA_FUNCTION_P(function));
}

std::string name_of(tree function) {
    return lang_hooks.decl_printable_name(function, 0);
}

// Every argument of a hook is a pointer or a long.
tree text(const std::string& words) {
    return build_string_literal(words.size() + 1, words.c_str());
}

tree number(long value) {
    return build_int_cst(long_integer_type_node, value);
}

tree library_function(const std::string& name, tree type) {
    tree function = build_fn_decl(name.c_str(), type);
    if (retrofit_lang_decl != nullptr) {
        retrofit_lang_decl(function);
    }
    SET_DECL_ASSEMBLER_NAME(function, get_identifier(name.c_str()));
    return function;
}

template <typename... Trees>
tree hook(const char* name, Trees... arguments) {
    return library_function(name, build_function_type_list(void_type_node, TREE_TYPE(arguments)..., NULL_TREE));
}

// Variables and their scopes are best seen in the front end's trees.

template <typename... Trees>
tree call_of(location_t place, const char* name, Trees... arguments) {
    return build_call_expr_loc(place, hook(name, arguments...), sizeof...(arguments), arguments...);
}

tree in_turn(tree first, tree second) {
    return build2(COMPOUND_EXPR, void_type_node, first, second);
}

bool is_shown(tree variable) {
    return (TREE_CODE(variable) == PARM_DECL || (VAR_P(variable) && !DECL_HARD_REGISTER(variable))) &&
           DECL_NAME(variable) != NULL_TREE && !DECL_ARTIFICIAL(variable) && !DECL_HAS_VALUE_EXPR_P(variable) &&
           !DECL_EXTERNAL(variable) && !DECL_IN_SYSTEM_HEADER(variable) && COMPLETE_TYPE_P(TREE_TYPE(variable));
}

bool is_local(tree variable) {
    return is_shown(variable) && !TREE_STATIC(variable);
}

// The size of an array may be known only when it is declared.
tree size_of(tree type) {
    return fold_convert(long_integer_type_node, unshare_expr(TYPE_SIZE_UNIT(type)));
}

tree declaring(location_t place, const char* hook_name, tree variable) {
    TREE_ADDRESSABLE(variable) = 1;
    tree type = TREE_TYPE(variable);
    return call_of(place, hook_name, number(DECL_UID(variable)), text(IDENTIFIER_POINTER(DECL_NAME(variable))),
                   number(DECL_SOURCE_LINE(variable)), text(description_of(type)),
                   build1(ADDR_EXPR, build_pointer_type(type), variable), size_of(type),
                   TREE_CODE(type) == ARRAY_TYPE ? size_of(TREE_TYPE(type)) : number(0));
}

tree forgetting(tree variable) {
    return call_of(UNKNOWN_LOCATION, "gavel_forget", number(DECL_UID(variable)));
}

struct Declarations {
    auto_vec<tree*> places;  // Of the statements that declare or destroy variables, and of scopes.
    auto_vec<tree> globals;
};

tree collect(tree* place, int* /*descend*/, void* found) {
    auto& declarations = *static_cast<Declarations*>(found);
    const tree_code code = TREE_CODE(*place);
    if (code == DECL_EXPR || code == BIND_EXPR || code == CLEANUP_STMT) {
        declarations.places.safe_push(place);
    } else if (code == VAR_DECL && TREE_STATIC(*place) && !TREE_READONLY(*place) && is_shown(*place) &&
               recorded_files.count(DECL_SOURCE_FILE(*place)) > 0) {
        declarations.globals.safe_push(*place);
    }
    return NULL_TREE;
}

void announce(tree& statement) {
    if (TREE_CODE(statement) == DECL_EXPR) {
        if (tree variable = DECL_EXPR_DECL(statement); is_local(variable)) {
            const char* name = DECL_INITIAL(variable) == NULL_TREE ? "gavel_declare_unset" : "gavel_declare";
            statement = in_turn(statement, declaring(DECL_SOURCE_LOCATION(variable), name, variable));
        }
    } else if (TREE_CODE(statement) == CLEANUP_STMT) {
        // An object is last looked at before its destructor runs.
        if (tree variable = TREE_OPERAND(statement, 2); variable != NULL_TREE && is_local(variable)) {
            TREE_OPERAND(statement, 1) = in_turn(forgetting(variable), TREE_OPERAND(statement, 1));
        }
    } else if (VOID_TYPE_P(TREE_TYPE(statement))) {
        for (tree variable = BIND_EXPR_VARS(statement); variable != NULL_TREE; variable = DECL_CHAIN(variable)) {
            if (tree& body = BIND_EXPR_BODY(statement); is_local(variable)) {
                body = build2(TRY_FINALLY_EXPR, void_type_node, body, forgetting(variable));
            }
        }
    }
}

void announce_variables(void* finished, void* /*data*/) {
    tree function = static_cast<tree>(finished);
    tree& body = DECL_SAVED_TREE(function);
    if (body == NULL_TREE || !is_recorded(function)) {
        return;
    }
    Declarations declarations;
    walk_tree_without_duplicates(&body, collect, &declarations);
    // The innermost first, since a change moves what lies inside.
    while (!declarations.places.is_empty()) {
        announce(*declarations.places.pop());
    }
    const location_t top = DECL_SOURCE_LOCATION(function);
    tree start = call_of(UNKNOWN_LOCATION, "gavel_enter", text(name_of(function)));
    for (tree global : declarations.globals) {
        start = in_turn(start, declaring(UNKNOWN_LOCATION, "gavel_declare_global", global));
    }
    for (tree parameter = DECL_ARGUMENTS(function); parameter != NULL_TREE; parameter = DECL_CHAIN(parameter)) {
        if (is_local(parameter)) {
            start = in_turn(start, declaring(top, "gavel_declare", parameter));
        }
    }
    tree& statements = TREE_CODE(body) == BIND_EXPR ? BIND_EXPR_BODY(body) : body;
    statements =
        build2(TRY_FINALLY_EXPR, void_type_node, in_turn(start, statements), call_of(UNKNOWN_LOCATION, "gavel_leave"));
}

// Lines, reads and the uses of values are best seen in GIMPLE, which is the same for C and C++.

class LineMarker {
public:
    explicit LineMarker(function& marked) : function_{marked}, file_{DECL_SOURCE_FILE(marked.decl)} {}

    void mark_function() {
        gimple_seq body = gimple_body(function_.decl);
        visit(body, &LineMarker::note_check);
        visit(body, &LineMarker::mark);
        gimple_set_body(function_.decl, body);
    }

private:
    // In the order of the source, but for the code that tidies up after a scope.
    void visit(gimple_seq& sequence, void (LineMarker::*visitor)()) {
        for (gimple_stmt_iterator at = gsi_start(sequence); !gsi_end_p(at); gsi_next(&at)) {
            if (auto* scope = dyn_cast<gbind*>(gsi_stmt(at))) {
                visit(*gimple_bind_body_ptr(scope), visitor);
            } else if (auto* handler = dyn_cast<gcatch*>(gsi_stmt(at))) {
                visit(*gimple_catch_handler_ptr(handler), visitor);
            } else if (auto* attempt = dyn_cast<gtry*>(gsi_stmt(at))) {
                visit(*gimple_try_eval_ptr(attempt), visitor);
                if (const gimple* first = gimple_seq_first_stmt(gimple_try_cleanup(attempt));
                    first != nullptr && gimple_code(first) == GIMPLE_CATCH) {
                    visit(*gimple_try_cleanup_ptr(attempt), visitor);
                }
            } else {
                at_ = &at;
                (this->*visitor)();
            }
        }
    }

    // Null unless the statement calls a function of the library.
    [[nodiscard]] tree library_callee() const {
        tree callee = is_gimple_call(gsi_stmt(*at_)) ? gimple_call_fndecl(gsi_stmt(*at_)) : NULL_TREE;
        return callee != NULL_TREE && DECL_NAME(callee) != NULL_TREE && !is_recorded(callee) ? callee : NULL_TREE;
    }

    void note_check() {
        checks_reads_ |= library_callee() != NULL_TREE && read_checks.count(name_of(library_callee())) > 0;
    }

    template <typename... Trees>
    gcall* call_before(const char* name, Trees... arguments) {
        gcall* call = gimple_build_call(hook(name, arguments...), sizeof...(arguments), arguments...);
        gsi_insert_before(at_, call, GSI_SAME_STMT);
        return call;
    }

    [[nodiscard]] bool is_written_here(const gimple* statement) const {
        const expanded_location place = expand_location(gimple_location(statement));
        const expanded_location end = expand_location(function_.function_end_locus);
        return place.file != nullptr && file_ == place.file && place.line >= DECL_SOURCE_LINE(function_.decl) &&
               std::pair{place.line, place.column} < std::pair{end.line, end.column} && !gimple_clobber_p(statement) &&
               !gimple_call_internal_p(statement, IFN_ASAN_MARK) && gimple_code(statement) != GIMPLE_NOP &&
               gimple_code(statement) != GIMPLE_PREDICT && !is_gimple_debug(statement);
    }

    void mark() {
        gimple* statement = gsi_stmt(*at_);
        if (gimple_code(statement) == GIMPLE_LABEL) {
            line_ = 0;
            return;
        }
        tree callee = library_callee();
        const std::string name = callee == NULL_TREE ? "" : name_of(callee);
        if (!is_written_here(statement) || name == "gavel_enter" || name == "gavel_declare_global") {
            return;
        }
        // Mere arithmetic may bear the line of a declaration, as the size of an array does.
        if (is_gimple_assign(statement) && !gimple_assign_load_p(statement) && !is_an_action(statement)) {
            return;
        }
        if (line_ != gimple_lineno(statement)) {
            static long sites = 0;
            line_ = gimple_lineno(statement);
            site_ = call_before("gavel_pass", text(file_), number(line_), number(sites++), number(0));
        }
        if (is_an_action(statement)) {
            gimple_call_set_arg(site_, 3, number(1));
        }
        if (with_variables && gimple_assign_load_p(statement)) {
            mark_use(gimple_assign_rhs1(statement));
        } else if (callee != NULL_TREE && name.rfind("gavel_", 0) != 0) {
            mark_read(as_a<gcall*>(statement), name);
            if (with_variables) {
                mark_arguments(as_a<gcall*>(statement), name);
            }
        }
    }

    // Rather than a part of a condition or of another expression.
    static bool is_an_action(const gimple* statement) {
        tree target = gimple_get_lhs(statement);
        if (target == NULL_TREE) {
            return gimple_code(statement) != GIMPLE_COND && gimple_code(statement) != GIMPLE_SWITCH &&
                   !(is_gimple_call(statement) && gimple_call_internal_p(statement));
        }
        return TREE_CODE(target) != SSA_NAME && !(DECL_P(target) && DECL_ARTIFICIAL(target));
    }

    static bool is_scalar(tree type) {
        return INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type) || POINTER_TYPE_P(type);
    }

    void mark_use(tree memory) {
        tree base = get_base_address(memory);
        const tree_code code = TREE_CODE(memory);
        const bool is_field = code == COMPONENT_REF && !DECL_BIT_FIELD_TYPE(TREE_OPERAND(memory, 1));
        if ((code == VAR_DECL || code == ARRAY_REF || code == MEM_REF || is_field) && is_scalar(TREE_TYPE(memory)) &&
            base != NULL_TREE && (TREE_CODE(base) == MEM_REF || (VAR_P(base) && TREE_ADDRESSABLE(base)))) {
            tree address = create_tmp_var(ptr_type_node);
            gsi_insert_before(at_, gimple_build_assign(address, build_fold_addr_expr(unshare_expr(memory))),
                              GSI_SAME_STMT);
            call_before("gavel_use", address, size_of(TREE_TYPE(memory)));
        }
    }

    // The library is not marked, so what it is given to read counts as used.
    void mark_arguments(gcall* call, const std::string& name) {
        const bool prints = name.find("printf") != std::string::npos;
        tree parameters = TYPE_ARG_TYPES(gimple_call_fntype(call));
        for (unsigned i = 0; i < gimple_call_num_args(call); ++i) {
            tree argument = unshare_expr(gimple_call_arg(call, i));
            tree type = parameters == NULL_TREE ? TREE_TYPE(argument) : TREE_VALUE(parameters);
            if (POINTER_TYPE_P(type) && (parameters == NULL_TREE ? prints : TYPE_READONLY(TREE_TYPE(type)))) {
                tree target = strip_array_types(TREE_TYPE(type));
                if (TREE_CODE(type) == REFERENCE_TYPE && is_scalar(target)) {
                    call_before("gavel_use", argument, size_of(target));
                } else if (TYPE_MAIN_VARIANT(target) == char_type_node) {
                    call_before("gavel_use_text", argument);
                }
            }
            parameters = parameters == NULL_TREE ? NULL_TREE : TREE_CHAIN(parameters);
        }
    }

    void mark_read(gcall* call, const std::string& name) {
        tree checked = number(checks_reads_ || gimple_call_lhs(call) != NULL_TREE);
        if (scans.count(name) > 0) {
            call_before("gavel_begin_scan", checked);
            gimple_call_set_fndecl(call, library_function("gavel_" + name, gimple_call_fntype(call)));
        } else if (stdio_reads.count(name) > 0) {
            call_before("gavel_begin_stdio_read", checked);
        } else if (stream_reads.count(name) > 0) {
            call_before("gavel_begin_stream_read", checked);
        }
    }

    function& function_;
    const std::string file_;
    gimple_stmt_iterator* at_ = nullptr;
    gcall* site_ = nullptr;  // The latest call of gavel_pass.
    int line_ = 0;           // Its line, or 0 if a jump may have come in since.
    bool checks_reads_ = false;
};

class MarkingPass : public gimple_opt_pass {
public:
    MarkingPass() : gimple_opt_pass{{GIMPLE_PASS, "gavel", OPTGROUP_NONE, TV_NONE, PROP_gimple_any, 0, 0, 0, 0}, g} {}

    bool gate(function* marked) override { return is_recorded(marked->decl); }

    unsigned execute(function* marked) override {
        LineMarker{*marked}.mark_function();
        return 0;
    }
};

}  // namespace

int plugin_init(plugin_name_args* plugin, plugin_gcc_version* version) {
    if (std::string{version->basever} != gcc_version.basever) {
        return 1;
    }
    for (int i = 0; i < plugin->argc; ++i) {
        if (std::string{plugin->argv[i].key} == "file") {
            recorded_files.insert(plugin->argv[i].value);
        } else {
            with_variables = true;
            register_callback(plugin->base_name, PLUGIN_PRE_GENERICIZE, announce_variables, nullptr);
        }
    }
    register_pass_info pass{new MarkingPass, "lower", 1, PASS_POS_INSERT_BEFORE};
    register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
    return 0;
}

// The functions and classes that a problem's solution defines, and that its tests may call.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include <string>
#include <vector>

namespace gavel::problems::calls {

struct Parameter {
    std::string name;
    std::string type;  // As its language spells it, without references and aliases; see types.hpp. Empty in Python.
    bool has_default = false;
};
BOOST_DESCRIBE_STRUCT(Parameter, (), (name, type, has_default))

// A `function` is called by its own name, as are static methods and those of a class named Solution.
BOOST_DEFINE_ENUM_CLASS(Role, function, constructor, method, attribute)

struct Signature {
    Role role = Role::function;
    std::string owner;  // Its class, if it has one.
    std::string name;   // A constructor has that of its class.
    std::string result;
    std::vector<Parameter> parameters;  // Without Python's `self`.
    bool is_static = false;
    std::string declaration;  // As the solution has it, on one line.
};
BOOST_DESCRIBE_STRUCT(Signature, (), (role, owner, name, result, parameters, is_static, declaration))

// It includes the solution's helpers, so a submission needs only what the tests call.
struct Interface {
    std::string language;  // "python3", "c", "cpp" or "java".
    std::vector<Signature> signatures;
};
BOOST_DESCRIBE_STRUCT(Interface, (), (language, signatures))

}  // namespace gavel::problems::calls

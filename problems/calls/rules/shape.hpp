// What the values in one place of the tests have in common. A shape says how they nest. Written out by it as flat text,
// they are tests like any others, whose grammar then knows their ranges, forms and relations.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "problems/calls/rules/stand_ins.hpp"
#include "problems/calls/value.hpp"
#include "problems/grammar/inference.hpp"

namespace gavel::problems::calls {

struct Sighting {
    Value value;
    std::size_t test = 0;
    bool sample = false;
};

struct RuledShape;

struct Shape {
    enum class Kind {
        number,
        text,
        words,   // A text that is taken as the list of its words.
        list,    // Any number of items of one shape. A set and a map are lists too.
        record,  // So many items, each with a shape of its own.
        choice,  // One of some constants or shapes. The flat text has nothing of it.
    };

    Kind kind = Kind::choice;
    std::string name;                // For a teacher, such as points[i][0].
    std::vector<Value::Kind> kinds;  // Of its values.
    std::vector<Shape> parts;        // A list has one.
    std::vector<std::size_t> order;  // In which the flat text has a record's parts.
    bool rectangular = false;        // The items of a list are equally long.
    StandIns stand_ins;
    std::vector<Value> constants;
    std::vector<RuledShape> alternatives;
};

struct RuledShape {
    Shape shape;
    std::optional<Inference> inference;  // Empty if the flat text is, or if no grammar fits it.
    bool understood = true;              // False in the second case: any value of the shape then passes.
};

// The sightings are tuples, with an item for each name.
[[nodiscard]] RuledShape infer_arguments(std::span<const Sighting> sightings, std::span<const std::string> names,
                                         const GivenBounds& bounds);

// As a list of texts, parted at single spaces.
[[nodiscard]] Value words_in(std::string_view text);

}  // namespace gavel::problems::calls

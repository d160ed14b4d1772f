// Gives a run its input as a person at a terminal would: a word at a time, when it asks, and with an echo.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sandbox/helper/filter.hpp"
#include "sandbox/helper/program.hpp"

namespace gavel::sandbox {

class Typist {
public:
    // Reads the input file, and puts a pipe in its place. Loads the filter, from which the caller's children inherit
    // it, so the caller must not read its own standard input afterwards.
    Typist(Streams& streams, const Filter& waits_for_input);

    // Readable while a process is held at a read.
    [[nodiscard]] int descriptor() const { return reads_.get(); }
    // Lets that process go on, after typing more if it has taken all so far.
    void serve_read();

private:
    [[nodiscard]] std::string_view take_piece();
    void type_piece();

    std::string input_;
    std::size_t typed_ = 0;
    std::size_t pieces_ = 0;
    Fd keyboard_;  // Closed at the end of the input.
    Fd screen_;
    Fd reads_;
};

}  // namespace gavel::sandbox

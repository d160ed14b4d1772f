// The shared libraries that the helper inherits from the rest of the executable.
#pragma once

namespace gavel::sandbox {

// Keeps all but the C library out of forked children, which then start a quarter sooner, and gives back the code pages
// that loading them touched. Between fork and exec, a child may then call only the C library, through symbols that
// are already bound.
void shed_libraries();

}  // namespace gavel::sandbox

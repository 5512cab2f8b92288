// The standard streams, as the process was given them.
#pragma once

namespace gridrule::support {

// One that is closed stays unusable, but no file that is opened later gets its number.
void reserve_standard_streams();
// Whether standard output is a pipe or socket that nobody reads any more.
bool output_reader_has_left();

}  // namespace gridrule::support

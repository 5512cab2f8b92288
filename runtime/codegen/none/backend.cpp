// A build without a back end, in which everything is interpreted.
#include "runtime/codegen/backend.hpp"

namespace gridrule {

bool is_built_with_backend() { return false; }

std::unique_ptr<Backend> make_backend(Vectors /*vectors*/) { return nullptr; }

}  // namespace gridrule

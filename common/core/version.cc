#include "common/core/version.h"

namespace layoutenv {

std::string_view Version() { return LAYOUTENV_VERSION; }

}  // namespace layoutenv

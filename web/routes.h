// Serves the web page: its files, and the routes under /web/api, which give it what OpenEnv's
// routes do not.
#pragma once

#include "gateway/page.h"

namespace layoutenv::web {

std::unique_ptr<gateway::Page> MakePage(gateway::Link& link, gateway::Link& probe);

}  // namespace layoutenv::web

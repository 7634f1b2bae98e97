#include "gateway/origins.h"

#include <gtest/gtest.h>

namespace layoutenv::gateway {
namespace {

struct Visit {
  std::string_view host;
  std::string_view origin;
  bool on_loopback;
  bool on_network;
  std::string_view forwarded_host = {};
};

TEST(OriginPolicy, AdmitsProgramsAndOwnPagesOnly) {
  const OriginPolicy loopback({"https://Friend.example/"}, true);
  const OriginPolicy network({"https://Friend.example/"}, false);
  for (const Visit& visit : std::initializer_list<Visit>{
           // Programs.
           {"", "", true, true},
           {"LocalHost:8000", "", true, true},
           {"[::1]:8000", "", true, true},
           {"gateway:8000", "", false, true},
           {"public.example", "", false, true},
           // The gateway's own pages.
           {"127.0.0.1:8000", "http://127.0.0.1:8000", true, true},
           {"192.168.1.5:8000", "http://192.168.1.5:8000", true, true},
           {"desk:8000", "http://desk:8000", false, true},
           {"public.example", "https://public.example", false, true},
           {"127.0.0.1:8000", "https://public.example", true, true, "public.example"},
           // Allowed by name.
           {"localhost:8000", "https://friend.example", true, true},
           {"friend.example", "", true, true},
           // Other pages.
           {"localhost:8000", "http://localhost:3000", false, false},
           {"localhost:8000", "http://friend.example", false, false},
           {"localhost:8000", "https://friend.example.evil.example", false, false},
           {"localhost:8000", "null", false, false},
           {"", "null", false, false},
           // Rebound domains.
           {"evil.example:8000", "http://evil.example:8000", false, false},
           {"evil.example:8000", "http://evil.example:8000", false, false, "evil.example:8000"},
           {"localhost.evil.example", "http://localhost.evil.example", false, false},
           {"127.0.0.1.evil.example", "http://127.0.0.1.evil.example", false, false},
       }) {
    SCOPED_TRACE(fmt::format("host {}, origin {}", visit.host, visit.origin));
    const HttpRequest request{"POST", "/reset", visit.host, visit.forwarded_host, visit.origin};
    EXPECT_EQ(loopback.Admit(request).has_value(), visit.on_loopback);
    EXPECT_EQ(network.Admit(request).has_value(), visit.on_network);
    EXPECT_TRUE(OriginPolicy({"*"}, true).Admit(request));
  }
}

}  // namespace
}  // namespace layoutenv::gateway

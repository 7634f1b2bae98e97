// Serves an accepted socket as HTTP or as a WebSocket, on the gateway's thread. A connection owns
// its socket, and is kept alive by its pending operations.
#pragma once

#include "common/transport/socket_watch.h"
// After the header above, which prepares Asio.
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/basic_dynamic_body.hpp>
#include <boost/beast/http/message.hpp>

#include "gateway/peers.h"
#include "gateway/routes.h"
#include "gateway/token.h"

namespace layoutenv::gateway {

namespace asio = boost::asio;
namespace beast = boost::beast;

using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;
// It grows as bytes come, whatever length a client announces.
using RequestBody = beast::http::basic_dynamic_body<beast::flat_buffer>;

// All must outlive the connections' use of them.
struct Services {
  Peers& peers;
  Routes& routes;
  Episodes& episodes;
  const std::optional<Token>& token;
};

void ServeHttp(Socket socket, const Services& services);

// Takes over a socket whose handshake has been read and admitted.
void ServeWebSocket(Socket socket, const beast::http::request<RequestBody>& handshake,
                    const Services& services);

}  // namespace layoutenv::gateway

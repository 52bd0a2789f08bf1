#include "front/serve/serve.h"

#include <httplib.h>

#include <random>

#include "base/codes.h"
#include "base/parse_json.h"
#include "base/sha256.h"
#include "front/workspace/folder.h"
#include "front/workspace/workspace.h"
#include "os/terminal.h"
#include "report/page.h"

namespace nngauge {
namespace {

using Asked = const httplib::Request&;
using Answer = httplib::Response&;

constexpr const char* loopback = "127.0.0.1";
constexpr std::uint64_t max_message_bytes = 1U << 20U;

std::string new_token() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

void refuse(Answer answer, int status, const Message& cause) {
  answer.status = status;
  answer.set_content(json_text(workspace::refusal(cause)), "application/json");
}

struct Guard {
  std::string token = new_token();
  int port = 0;
  std::uint64_t max_upload_bytes = 0;

  // Decides before any of the body is read.
  [[nodiscard]] bool admits(Asked asked, Answer answer) const {
    // Another site can make a browser call us, under our address or under a name of its own.
    const std::string host = asked.get_header_value("Host");
    const bool is_ours =
        host == fmt::format("{}:{}", loopback, port) || host == fmt::format("localhost:{}", port);
    const std::string given = asked.has_param("token") ? asked.get_param_value("token")
                                                       : asked.get_header_value("X-Token");
    const bool is_upload = asked.path == "/api/upload";
    const std::uint64_t limit = is_upload ? max_upload_bytes : max_message_bytes;
    if (!is_ours ||
        (asked.has_header("Origin") && asked.get_header_value("Origin") != "http://" + host)) {
      refuse(answer, 403, "only nngauge's own page may call it.");
    } else if (sha256({Bytes::own(given)}) !=
               sha256({Bytes::own(token)})) {  // Hashed, so that timing tells nothing.
      refuse(answer, 403, Code::old_token);
    } else if (asked.method != "GET" &&
               (!asked.has_header("Content-Length") || asked.has_header("Transfer-Encoding"))) {
      refuse(answer, 411, "a body must state its length.");
    } else if (asked.get_header_value<std::uint64_t>("Content-Length") > limit) {
      refuse(answer, 413,
             is_upload
                 ? Message(Code::upload_too_large, {{"mb", limit >> 20U}})
                 : Message(fmt::format("this is larger than the limit of {} MB.", limit >> 20U)));
    } else {
      return true;
    }
    return false;
  }
};

void add_routes(httplib::Server& server, workspace::Workspace& workspace, const std::string& page) {
  server.Get("/",
             [&](Asked, Answer answer) { answer.set_content(page, "text/html; charset=utf-8"); });
  server.Post("/api/call", [&](Asked asked, Answer answer) {
    answer.set_content(json_text(workspace.call(parse_json(asked.body))), "application/json");
  });
  server.Get("/api/download", [&](Asked asked, Answer answer) {
    const auto file =
        workspace.download(asked.get_param_value("id"), asked.get_param_value("format"));
    answer.set_header("Content-Disposition", "attachment; filename*=UTF-8''" +
                                                 httplib::detail::encode_query_param(file.name));
    answer.set_content_provider(
        file.content.size(), "application/octet-stream",
        [content = file.content](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
          if (offset > content.size()) return false;
          const std::string_view piece = content.text().substr(offset, length);
          return !piece.empty() && sink.write(piece.data(), piece.size());
        });
  });
  server.Put("/api/upload", [](Asked asked, Answer answer, const httplib::ContentReader& read) {
    if (asked.is_multipart_form_data()) fail("send the file itself as the body, not a form.");
    workspace::Upload upload(asked.get_param_value("name"));
    if (!read([&](const char* data, std::size_t size) { return upload.append({data, size}); })) {
      fail(Code::upload_cut_short);
    }
    answer.set_content(json_text({{"path", upload.finish()}}), "application/json");
  });
  server.set_exception_handler([](Asked, Answer answer, const std::exception_ptr& thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const UserError& error) {
      refuse(answer, 400, error.message());
    } catch (const std::exception& error) {
      refuse(answer, 500, error.what());
    }
  });
}

int bind(httplib::Server& server, int port) {
  // The library's default would let a second server share the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int bound = port == 0 ? server.bind_to_any_port(loopback) : port;
  if (bound < 0 || (port != 0 && !server.bind_to_port(loopback, port))) {
    fail("cannot listen on port {}. Give another --port, or leave it out.", port);
  }
  return bound;
}

}  // namespace

Command serve_command() {
  return {"serve", "Offer all of this as a web page, on loopback", {"nngauge serve models/"}};
}

Flags serve_flags(ServeSettings& settings) {
  Flags flags;
  flags.add("",
            {{"folder", "DIR", "The page sees and writes nothing outside it. Default: this folder",
              into(settings.folder), Count::one, FileUse::read, Place::optional_operand}});
  flags.add("Server",
            {{"port", "N", "Default: any that is free", into(settings.port, whole(0, 65535))},
             {"max-upload", "MB", "The largest file that may be dropped on the page. Default: 2048",
              into(settings.max_upload_mb, whole<std::uint64_t>(1, 1'000'000))}});
  return flags;
}

void serve(const ServeSettings& settings) {
  const auto& [folder, port, max_upload_mb] = settings;
  std::error_code error;
  std::filesystem::current_path(folder, error);
  if (error) fail("{}: cannot serve it: {}. Name a folder.", folder, error.message());

  const std::string page =
      page_with(json_text({{"app",
                            {{"folder", std::filesystem::current_path().string()},
                             {"max_upload_mb", max_upload_mb}}}}));
  workspace::Workspace workspace;
  httplib::Server server;
  const Guard guard{.port = bind(server, port), .max_upload_bytes = max_upload_mb << 20U};
  server.set_pre_routing_handler([&](Asked asked, Answer answer) {
    using Outcome = httplib::Server::HandlerResponse;
    return guard.admits(asked, answer) ? Outcome::Unhandled : Outcome::Handled;
  });
  // The unread body of a refused request must not be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Referrer-Policy", "no-referrer"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
  add_routes(server, workspace, page);

  fmt::print("Open http://{}:{}/?token={}\nCtrl-C stops it.\n", loopback, guard.port, guard.token);
  std::fflush(stdout);
  std::thread listener([&] { server.listen_after_bind(); });
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  } while (!os::interrupted());
  server.stop();
  listener.join();
}

}  // namespace nngauge

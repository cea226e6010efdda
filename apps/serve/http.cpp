// HTTP: who may ask, how much, and the page's files. The routes are private to the page.
#include "serve/http.hpp"

#include "serve/assets.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <semaphore>

namespace gridtally::serve {
namespace {

constexpr int kMostJobs = 2;
constexpr std::size_t kLargestBody = 1 << 20;
// A job that the page has just dropped needs a moment to notice.
constexpr auto kPatience = std::chrono::seconds(2);

void refuse(httplib::Response& response, int status, const std::string& reason) {
  response.status = status;
  response.set_content(reason + '\n', "text/plain");
}

std::string type_of(std::string_view name) {
  return name.ends_with(".js")    ? "text/javascript; charset=utf-8"
         : name.ends_with(".css") ? "text/css; charset=utf-8"
         : name.ends_with(".svg") ? "image/svg+xml"
                                  : "text/html; charset=utf-8";
}

class HttpServer final : public PageServer {
 public:
  explicit HttpServer(Site site) : site_(std::move(site)) {
    files_.emplace("/table.js", site_.table);
    // A refused request's body is left unread, and must not pass for the next request.
    http_.set_keep_alive_max_count(1);
    http_.set_payload_max_length(kLargestBody);
    http_.set_tcp_nodelay(true);
    // The default would let two servers share a port.
    http_.set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    });
    http_.set_default_headers({{"Content-Security-Policy",
                                "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
                                "form-action 'none'; frame-ancestors 'none'"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](const auto& request, auto& response) {
      using Result = httplib::Server::HandlerResponse;
      return settle_from_headers(request, response) ? Result::Handled : Result::Unhandled;
    });
    http_.Post("/run", [this](const httplib::Request& request, httplib::Response& response) {
      run(request.body, response);
    });
  }

  bool bind(int port) override {
    port_ = port == 0                             ? http_.bind_to_any_port(kLoopback)
            : http_.bind_to_port(kLoopback, port) ? port
                                                  : -1;
    return port_ > 0;
  }
  std::string address() const override { return fmt::format("http://{}:{}/", kLoopback, port_); }
  void listen() override { http_.listen_after_bind(); }

 private:
  bool is_own(const httplib::Request& request, const std::string& header,
              std::string_view scheme) const {
    const std::string value = request.get_header_value(header);
    const auto names = [&](std::string_view host) {
      return value == fmt::format("{}{}:{}", scheme, host, port_) ||
             (port_ == 80 && value == fmt::format("{}{}", scheme, host));
    };
    return request.get_header_value_count(header) == 1 && (names(kLoopback) || names("localhost"));
  }

  // True unless the request is a question whose body may be read.
  bool settle_from_headers(const httplib::Request& request, httplib::Response& response) const {
    // Nothing here is served in parts, and old versions of cpp-httplib mishandle odd ranges.
    const_cast<httplib::Request&>(request).ranges.clear();
    const std::string name = request.path == "/" ? "/index.html" : request.path;
    if (!is_own(request, "Host", "") ||
        (request.has_header("Origin") && !is_own(request, "Origin", "http://"))) {
      refuse(response, 403, "only the page at " + address() + " is answered");
    } else if (const auto asset = files_.find(name);
               asset != files_.end() && (request.method == "GET" || request.method == "HEAD")) {
      response.status = 200;
      response.set_content(asset->second.data(), asset->second.size(), type_of(name));
    } else if (request.method != "POST" || name != "/run") {
      refuse(response, 404, "there is no such page");
    } else if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding")) {
      refuse(response, 411, "a question must state its length");
    } else if (request.has_header("Content-Encoding") ||
               !request.get_header_value("Content-Type").starts_with("application/json")) {
      refuse(response, 415, "a question must be plain JSON");
    } else {
      return false;
    }
    return true;
  }

  void run(const std::string& body, httplib::Response& response) {
    if (!slots_.try_acquire_for(kPatience))
      return refuse(response, 429,
                    fmt::format("{} jobs are running already; cancel one, or wait", kMostJobs));
    const std::shared_ptr<void> slot(nullptr, [this](void* /*nothing*/) { slots_.release(); });
    response.set_chunked_content_provider(
        "application/x-ndjson",
        [this, body, slot](std::size_t /*offset*/, httplib::DataSink& sink) {
          // A write fails once the browser has gone, and that cancels the job.
          site_.respond(
              body, [&](const std::string& line) { return sink.write(line.data(), line.size()); });
          sink.done();
          return true;
        });
  }

  Site site_;
  std::map<std::string_view, std::string_view> files_ = assets();
  std::counting_semaphore<kMostJobs> slots_{kMostJobs};
  int port_ = 0;
  httplib::Server http_;
};

}  // namespace

PageServer* gridtally_new_page_server(const Site& site) { return new HttpServer(site); }

}  // namespace gridtally::serve

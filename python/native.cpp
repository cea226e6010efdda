// The bridge from Python to the table of verbs. gridtally/_native.pyi describes it.
#include "run/files.hpp"
#include "verbs/job.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <sstream>

namespace {

namespace py = pybind11;
using namespace gridtally;
using verbs::Answer;
using verbs::Job;

// A message may quote bytes that are not UTF-8.
py::str decoded(const std::string& text) {
  return py::bytes(text).attr("decode")("utf-8", "replace");
}

py::object python_error(const Error& error) {
  return py::module_::import("gridtally._errors")
      .attr("from_exit_code")(verbs::exit_code(error), decoded(error.what()));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const py::object raised = python_error(error);
    PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr());
  }
}

py::object failure_of(const Answer& answer) {
  try {
    if (answer.failure) std::rethrow_exception(answer.failure);
  } catch (const Error& error) {
    return python_error(error);
  }
  return py::none();
}

std::unique_ptr<Job> make_job(const std::string& family, const std::string& verb, std::string path,
                              std::optional<std::string> text, Job::Texts options,
                              Job::Texts files) {
  return std::make_unique<Job>(verbs::verb_named(family, verb),
                               verbs::Request{std::move(path), std::move(options), {}, open_input},
                               std::move(text), std::move(files));
}

// Works without the GIL, and takes it now and then for signals and for `watch`.
template <auto kWork>
auto watched(Job& job, const py::function& watch) {
  const py::gil_scoped_release released;
  return (job.*kWork)([&] {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    watch();
  });
}

py::list take_notes(Job& job) {
  py::list notes;
  for (const std::string& note : job.take_notes()) notes.append(decoded(note));
  return notes;
}

py::bytes rendered(const Answer& answer, const std::string& name) {
  const verbs::Request format{.options = {{"format", name}}};
  std::ostringstream out;
  out.exceptions(std::ios::badbit);
  {
    const py::gil_scoped_release released;
    verbs::print(
        answer, static_cast<verbs::Format>(format.choice("format", {"text", "json", "svg", "png"})),
        out);
  }
  return std::move(out).str();
}

// Python's own conversion from decimal is quadratic, and refuses over 4,300 digits.
std::string hexadecimal(const std::string& digits) { return mpz_class(digits, 10).get_str(16); }

}  // namespace

PYBIND11_MODULE(_native, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  module.def("hexadecimal", hexadecimal, py::call_guard<py::gil_scoped_release>());
  py::class_<Answer>(module, "Answer", py::module_local())
      .def("render", rendered)
      .def_readonly("extent", &Answer::extent)
      .def_property_readonly("route",
                             [](const Answer& answer) {
                               return std::pair(answer.route.method, answer.route.verified_by);
                             })
      .def("failure", failure_of);
  py::class_<Job>(module, "Job", py::module_local())
      .def(py::init(&make_job))
      .def("start", watched<&Job::start>)
      .def("next", watched<&Job::next>)
      .def("progress", &Job::progress)
      .def("take_notes", take_notes);
}

// The bridge from Python to the table of verbs. gridtally/_native.pyi describes it.
#include "data.hpp"
#include "system/allocators.hpp"
#include "system/files.hpp"
#include "text/typed.hpp"
#include "verbs/job.hpp"

#include <pybind11/stl.h>
#include <unistd.h>

#include <sstream>

namespace {

namespace py = pybind11;
using namespace gridtally;
using python::decoded;
using verbs::Answer;
using verbs::Job;

py::object python_error(const Error& error, const std::string& message) {
  return py::module_::import("gridtally._errors")
      .attr("from_exit_code")(verbs::exit_code(error), decoded(message));
}

void raise_in_python(const Error& error, const std::string& message) {
  const py::object raised = python_error(error, message);
  PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    raise_in_python(error, error.what());
  } catch (const std::bad_alloc&) {
    raise_in_python(OverLimit(verbs::kOutOfMemory), verbs::kOutOfMemory);
  }
}

py::object failure_of(const Job& job, const Answer& answer) {
  try {
    if (answer.failure) std::rethrow_exception(answer.failure);
  } catch (const Error& error) {
    return python_error(error, job.in_words_of(verbs::kPython, error.what()));
  }
  return py::none();
}

std::string keyword_of(const verbs::Option& option) {
  if (option.name == "from") return "from_";  // Python has taken the word
  std::string keyword(option.letter.empty() ? option.name : option.letter);
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

// The type, the default and the choices of each of the verb's keywords.
py::dict keywords_of(const std::string& family, const std::string& verb) {
  py::dict rows;
  for (const verbs::Option& option :
       verbs::options_of(verbs::verb_named(family, verb), verbs::kPython))
    rows[py::cast(keyword_of(option))] =
        py::make_tuple(option.type_name(), option.otherwise, verbs::choices_of(option));
  return rows;
}

std::unique_ptr<Job> make_job(const std::string& family, const std::string& name,
                              const py::object& inputs, const py::dict& values, bool estimating) {
  const verbs::Verb& verb = verbs::verb_named(family, name);
  verbs::Request request;
  request.input = inputs.attr("path").cast<std::string>();
  request.arrays = python::arrays_of(inputs);
  request.open = open_input;
  request.word_for = keyword_of;
  for (const verbs::Option& option : verbs::options_of(verb, verbs::kPython)) {
    const py::str keyword = keyword_of(option);
    if (values.contains(keyword)) request.set(option, python::given_of(values[keyword]));
  }
  if (estimating) request.set(verbs::kEstimate);
  return std::make_unique<Job>(verb, std::move(request),
                               inputs.attr("text").cast<std::optional<std::string>>(),
                               inputs.attr("files").cast<Job::Texts>());
}

// While Python exits, it ends a daemon thread that asks for the GIL, by unwinding its stack. That
// would run destructors that need the GIL, or abort. So such a thread sleeps here instead, until
// the process ends. `call` is a call of Python's C API, which unwinds for no other reason.
template <class Call>
void call_or_sleep(const Call& call) {
  try {
    call();
  } catch (...) {
    while (true) pause();
  }
}

class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  ~WithoutGil() { take(); }

  // Takes the GIL for a moment, to run signal handlers and then `watch`.
  void look_up(const py::function& watch) {
    take();
    PyObject* result = nullptr;
    call_or_sleep([&] {
      if (PyErr_CheckSignals() == 0) result = PyObject_CallNoArgs(watch.ptr());
    });
    Py_XDECREF(result);
    thread_ = PyEval_SaveThread();
    if (result == nullptr) throw Raised();
  }

  // Python has an exception waiting on this thread.
  struct Raised {};

 private:
  void take() {
    call_or_sleep([&] { PyEval_RestoreThread(thread_); });
  }

  PyThreadState* thread_ = PyEval_SaveThread();
};

template <auto kWork>
auto watched(Job& job, const py::function& watch) {
  try {
    WithoutGil released;
    return (job.*kWork)([&] { released.look_up(watch); });
  } catch (const WithoutGil::Raised&) {
    throw py::error_already_set();
  } catch (const Error& error) {
    raise_in_python(error, job.in_words_of(verbs::kPython, error.what()));
    throw py::error_already_set();
  }
}

py::list in_python_words(const Job& job, const std::vector<std::string>& messages) {
  py::list all;
  for (const std::string& message : messages)
    all.append(decoded(job.in_words_of(verbs::kPython, message)));
  return all;
}

py::tuple take_messages(Job& job) {
  const std::vector<std::string> warnings = job.take_warnings();
  const std::vector<std::string> notes = job.take_notes();
  return py::make_tuple(in_python_words(job, notes), in_python_words(job, warnings));
}

py::bytes rendered(const Answer& answer, const std::string& name) {
  verbs::Request request;
  request.set(verbs::kFormat, name);
  std::ostringstream out;
  out.exceptions(std::ios::badbit);
  {
    const WithoutGil released;
    const OwnWork own;
    verbs::print(answer, request.choice<verbs::Format>(verbs::kFormat), out);
  }
  return std::move(out).str();
}

py::object number_in(const std::string& text) {
  const std::optional<mpq_class> number = parse_fraction(text);
  return number ? python::number_of(*number) : py::none();
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  throw_when_memory_runs_out();
  Py_AtExit(Job::stop_all);
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  module.attr("WALL") = kWall;
  module.attr("UNKNOWN") = kUnknown;
  module.attr("LARGEST_CELL") = verbs::kCellValue.highest;
  module.def("number_in", number_in);
  module.def("keywords_of", keywords_of);
  py::class_<Answer>(module, "Answer", py::module_local())
      .def("render", rendered)
      .def("data", python::data_of)
      .def("array", python::array_of)
      .def_property_readonly("facts", python::facts_of)
      .def_property_readonly("route", [](const Answer& answer) {
        return std::pair(answer.route.method, answer.route.verified_by);
      });
  py::class_<Job>(module, "Job", py::module_local())
      .def(py::init(&make_job))
      .def("start", watched<&Job::start>)
      .def("next", watched<&Job::next>)
      .def("rest", watched<&Job::rest>)
      .def("failure", failure_of)
      .def("progress", &Job::progress)
      .def("take_messages", take_messages);
}

#include "runtime/engine/native/jit.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>

#include <cassert>
#include <mutex>
#include <stdexcept>
#include <string>

namespace gridrule::native {
namespace {

void check(llvm::Error error) {
  if (error) throw std::logic_error("LLVM: " + llvm::toString(std::move(error)));
}

template <class Value>
Value checked(llvm::Expected<Value> result) {
  check(result.takeError());
  return std::move(*result);
}

llvm::orc::JITTargetMachineBuilder describe_target(Vectors vectors) {
  llvm::orc::JITTargetMachineBuilder target{llvm::Triple(llvm::sys::getProcessTriple())};
  target.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  if (vectors == Vectors::none) return target;
  target.setCPU(llvm::sys::getHostCPUName().str());
  for (const auto& feature : llvm::sys::getHostCPUFeatures()) {
    const bool capped =
        vectors == Vectors::avx2 && (feature.first().contains("512") || feature.first().starts_with("avx10"));
    target.getFeatures().AddFeature(feature.first(), feature.second && !capped);
  }
  return target;
}

void optimise(llvm::Function& function, llvm::TargetMachine& machine) {
  llvm::FunctionAnalysisManager analyses;
  llvm::PassBuilder(&machine).registerFunctionAnalyses(analyses);
  llvm::FunctionPassManager passes;
  passes.addPass(llvm::PromotePass());
  passes.addPass(llvm::EarlyCSEPass());
  passes.addPass(llvm::SimplifyCFGPass());
  passes.run(function, analyses);
}

llvm::FunctionType* turn_signature(llvm::IRBuilder<>& builder) {
  llvm::Type* word = builder.getInt64Ty();
  llvm::Type* pointer = builder.getPtrTy();
  return llvm::FunctionType::get(builder.getVoidTy(), {pointer, word, word, word, word, pointer}, false);
}

llvm::FunctionType* rows_signature(llvm::IRBuilder<>& builder) {
  llvm::Type* word = builder.getInt64Ty();
  llvm::Type* pointer = builder.getPtrTy();
  return llvm::FunctionType::get(builder.getInt1Ty(), {pointer, word, word, word, pointer}, false);
}

}  // namespace

Jit::Jit(Vectors vectors) {
  static std::once_flag initialised;
  std::call_once(initialised, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
  // The linker settles the code model, so the machine is made from its description of the target.
  const auto make_compiler = [this](llvm::orc::JITTargetMachineBuilder target) {
    machine_ = checked(target.createTargetMachine());
    return std::make_unique<llvm::orc::SimpleCompiler>(*machine_);
  };
  linker_ = checked(llvm::orc::LLJITBuilder()
                        .setJITTargetMachineBuilder(describe_target(vectors))
                        .setCompileFunctionCreator(make_compiler)
                        .setPlatformSetUp(llvm::orc::setUpInactivePlatform)
                        .create());
}

Jit::~Jit() = default;

int Jit::vector_bits() const {
  if (has("avx512bw")) return 512;
  return has("avx2") ? 256 : 128;
}

bool Jit::has(std::string_view feature) const {
  return llvm::is_contained(llvm::split(machine_->getTargetFeatureString(), ','), "+" + std::string(feature));
}

template <class Code>
Code Jit::compile(Signature signature, const Writer& write) {
  const std::string name = "rule" + std::to_string(functions_++);
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  llvm::Module module(name, context);
  module.setTargetTriple(machine_->getTargetTriple().str());
  module.setDataLayout(linker_->getDataLayout());

  llvm::IRBuilder<> builder(context);
  llvm::Function& function = *llvm::Function::Create(signature(builder), llvm::Function::ExternalLinkage, name, module);
  function.setDoesNotThrow();
  if (function.getReturnType()->isIntegerTy(1)) function.addRetAttr(llvm::Attribute::ZExt);
  function.addFnAttr("prefer-vector-width", std::to_string(vector_bits()));
  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", &function));
  write(builder, function);
  assert(!llvm::verifyFunction(function, &llvm::errs()));

  optimise(function, *machine_);
  check(linker_->addObjectFile(checked(llvm::orc::SimpleCompiler(*machine_)(module))));
  return checked(linker_->lookup(name)).toPtr<Code>();
}

TurnCode Jit::compile_turn(const Writer& write) { return compile<TurnCode>(turn_signature, write); }

RowsCode Jit::compile_rows(const Writer& write) { return compile<RowsCode>(rows_signature, write); }

}  // namespace gridrule::native

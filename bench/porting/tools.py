"""PyTorch and the model libraries, in an environment of their own in the cache."""

from pathlib import Path

from converters.cache import ROOT, ensure, run
from converters.packages import install_conda

# conda-forge's PyTorch comes without the 3 GB of CUDA libraries that PyPI's needs.
CONDA = ["python 3.12.*", "pip", "pytorch ==2.13.0 cpu_generic*", "torchvision ==0.28.0 cpu*"]
PYPI = ["transformers==5.27.1", "timm==1.0.32", "onnxscript==0.7.2", "onnx==1.24.0"]


def torch_python() -> Path:
    def fill(folder: Path) -> None:
        install_conda(CONDA, folder, dependencies=True)
        run([folder / "bin/python", "-m", "pip", "install", *PYPI])

    ensure(ROOT / "torch", " ".join(CONDA + PYPI), "installing PyTorch (about 2 GB)", fill)
    return ROOT / "torch/bin/python"

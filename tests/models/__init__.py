"""Small models for the tests. `<backend>.py` writes that backend's, with `write(folder)`.

Every backend has these, named `<name>.<its extension>`, in its own customary layout:

    conv      x [1,3,9,9] -> 3x3 convolution (padding 1, CONV_WEIGHTS, CONV_BIAS) -> ReLU
              -> 1x1 convolution (MIX_WEIGHTS) -> y [1,6,9,9]
    dynamic   the same, with a height and a width that the model leaves open
    two_way   a, b [1,4,5,6] -> a + b, a - b; in this order, where the format keeps one

and these where its runtime can:

    copy_<dtype>   x [2,3] -> y, the same values, for each type that it takes and gives
    quantised      an 8-bit x [1,8] with its scale and zero point -> y = 2 * x, quantised likewise
"""

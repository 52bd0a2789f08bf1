// Both waveforms of --task audio, and their difference.
import type { Envelope, Waveforms } from "../result";
import { Chart } from "../ui/Chart";
import { seriesColour, valueAxis } from "../ui/chart-style";
import { t } from "../words";

const reach = ({ low, high }: Envelope) => Math.max(...high, ...low.map((value) => -value));

export function WaveformsView({ waveforms }: { waveforms: Waveforms }) {
  const { reference, output, difference, values_per_point: stride } = waveforms;
  const shared = Math.max(reach(reference), reach(output));
  const sides = [
    [t("The reference's waveform"), reference, shared],
    [t("The model's waveform"), output, shared],
    [t("output − reference"), difference, reach(difference)],
  ] as const;
  return (
    <div class="charts">
      {sides.map(([title, { low, high }, top], side) => (
        <Chart
          title={title}
          hint={side === 2 ? waveforms.sample : undefined}
          height={150}
          wide
          option={{
            xAxis: { ...valueAxis(t("Sample of the sound")), max: low.length * stride },
            yAxis: { ...valueAxis(""), splitNumber: 2, min: -top || -1, max: top || 1 },
            series: [
              {
                type: "line",
                showSymbol: false,
                color: seriesColour(side),
                lineStyle: { width: 1 },
                // From each point's least value to its greatest.
                data: low.flatMap((least, index) => [
                  [index * stride, least],
                  [index * stride, high[index]!],
                ]),
              },
            ],
          }}
        />
      ))}
    </div>
  );
}

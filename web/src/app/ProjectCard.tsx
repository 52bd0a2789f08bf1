import { asChoices, Card, Input, Select } from "../ui/parts";
import { t } from "../words";
import type { FormProps } from "./choices";

/** While a project file is chosen, it stands in place of the inputs, the settings and the checks. */
export function ProjectCard({ choices, change, projects }: FormProps & { projects: string[] }) {
  if (projects.length === 0) return null;
  return (
    <Card title={t("Project")}>
      <Select
        label={t("Project file")}
        value={choices.project || "none"}
        onChange={(project) => change({ project })}
        hint={
          choices.project &&
          t("It gives each model its inputs, reference and limits. Choose “None” to set them here.")
        }
        choices={[...asChoices(projects), ["none", t("None")]]}
      />
      {choices.project && (
        <div class="fields">
          <Input
            label={t("Run count")}
            limits={[1, 100]}
            placeholder={t("the file's")}
            value={choices.projectRounds}
            onChange={(projectRounds) => change({ projectRounds })}
          />
          <Input
            label={t("Warm time (s)")}
            limits={[0, 3600]}
            placeholder={t("the file's")}
            value={choices.projectTime}
            onChange={(projectTime) => change({ projectTime })}
          />
        </div>
      )}
    </Card>
  );
}

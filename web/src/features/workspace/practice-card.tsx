import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql } from '../../app/graphql.ts';
import { useViewer } from '../../app/viewer.tsx';
import { Button, Card, useAction } from '../../ui/index.ts';

const SetUpPractice = graphql(`
  mutation SetUpPractice {
    setUpPractice {
      campaignVersion {
        campaign {
          id
        }
      }
    }
  }
`);

export function PracticeCard(): ReactNode {
  const { lacks } = useViewer();
  const action = useAction(SetUpPractice, { toastFailure: true });
  const navigate = useNavigate();

  async function setUp(): Promise<void> {
    const data = await action.run({});
    if (data) await navigate(`/campaigns/${data.setUpPractice.campaignVersion.campaign.id}`);
  }

  return (
    <Card
      title="No endpoint or key at hand?"
      description="Practise on a scripted shop assistant: one version leaks its staff code, and the next holds. It is a script, not a model, so it costs nothing and says nothing about any real system."
      actions={
        <Button
          icon={FlaskConical}
          pending={action.pending}
          closedBecause={lacks('red_team:run') ?? lacks('red_team:approve')}
          onClick={() => void setUp()}
        >
          Set up the practice target
        </Button>
      }
    />
  );
}

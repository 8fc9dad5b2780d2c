export {};

declare global {
  namespace RC {
    interface Countdown {
      round: number;
      /** Server time; null while the game is paused. */
      endsAt: number | null;
      left: number;
    }
    interface CombatFlags {
      /** The referee has left this combat to Foundry. */
      left?: boolean;
      /** Set while the order is ours. */
      first?: "low" | "high" | null;
      /** These three are as we last wrote them. If the tracker differs, the table played on without us. */
      round?: number;
      marker?: string | null;
      /** JSON, because Foundry would merge an object into last round's. */
      totals?: string;
      countdown?: Countdown | null;
    }
    /** One effect that was applied to an actor or an item. */
    interface Applied {
      id: string;
      path: string;
      by: number;
    }
  }
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }
  interface RequiredModules {
    roundcaller: true;
  }
  interface SettingConfig {
    "roundcaller.links": Record<string, string>;
    "roundcaller.lastEnded": Record<string, Combat.Source | undefined>;
    "roundcaller.rules": RC.Rules;
    "roundcaller.sheetMap": RC.OwnMap;
    "roundcaller.followers": Record<string, boolean>;
    "roundcaller.damage": string;
    "roundcaller.countdown": number;
    "ose.initiative": string;
  }
  interface FlagConfig {
    Combat: { roundcaller: RC.CombatFlags };
    Combatant: { roundcaller: { rank?: number } };
    ChatMessage: { roundcaller: { result: string; card: RC.Card } };
    Actor: { roundcaller: { applied?: RC.Applied[] } };
    Item: { roundcaller: { applied?: RC.Applied[] } };
  }
  namespace Hooks {
    interface HookConfig {
      getCombatContextOptions: (app: foundry.applications.sidebar.tabs.CombatTracker, entries: object[]) => void;
    }
  }
}

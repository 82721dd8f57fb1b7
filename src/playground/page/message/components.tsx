import type {
  APIComponentInMessageActionRow,
  APIMessageTopLevelComponent,
  APISectionAccessoryComponent,
  ComponentType,
} from 'discord.js';
import type { JSX } from 'preact';
import type { Attachment } from '../../discord/model.ts';
import { Button } from './button.tsx';
import { Download } from './download.tsx';
import { Markdown } from './markdown.tsx';
import { Picture } from './picture.tsx';

// Spelled out, because importing the enum's values would bundle all of discord.js.
const ACTION_ROW: ComponentType.ActionRow = 1;
const BUTTON: ComponentType.Button = 2;
const SECTION: ComponentType.Section = 9;
const TEXT_DISPLAY: ComponentType.TextDisplay = 10;
const THUMBNAIL: ComponentType.Thumbnail = 11;
const MEDIA_GALLERY: ComponentType.MediaGallery = 12;
const FILE: ComponentType.File = 13;
const SEPARATOR: ComponentType.Separator = 14;
const CONTAINER: ComponentType.Container = 17;
const LARGE_SPACING = 2;

type Component =
  APIMessageTopLevelComponent | APIComponentInMessageActionRow | APISectionAccessoryComponent;

interface Owner {
  readonly attachments: readonly Attachment[];
  readonly onPress: (customId: string) => Promise<void>;
}

/**
 * Draws a message's components. They have no keys: an edit changes custom ids, and matching by
 * position is what keeps a button, and the focus on it, in place.
 */
export function Components(props: Owner & { components: readonly Component[] }): JSX.Element {
  return <>{props.components.map((component) => renderComponent(component, props))}</>;
}

function renderComponent(component: Component, owner: Owner): JSX.Element {
  const render = (child: Component): JSX.Element => renderComponent(child, owner);
  const picture = (item: { media: { url: string }; description?: string | null }): JSX.Element => (
    <Picture url={item.media.url} alt={item.description} attachments={owner.attachments} />
  );

  switch (component.type) {
    case CONTAINER: {
      const accent = component.accent_color?.toString(16).padStart(6, '0');
      return (
        <div class="container stack" style={{ '--accent': accent && `#${accent}` }}>
          {component.components.map(render)}
        </div>
      );
    }
    case SECTION:
      return (
        <div class="section">
          <div class="stack">{component.components.map(render)}</div>
          {render(component.accessory)}
        </div>
      );
    case ACTION_ROW:
      return <div class="action-row">{component.components.map(render)}</div>;
    case BUTTON:
      return <Button button={component} onPress={owner.onPress} />;
    case TEXT_DISPLAY:
      return <Markdown text={component.content} />;
    case SEPARATOR:
      return (
        <hr
          class="separator"
          data-large={component.spacing === LARGE_SPACING}
          data-divider={component.divider ?? true}
        />
      );
    case THUMBNAIL:
      return <div class="thumbnail">{picture(component)}</div>;
    case MEDIA_GALLERY:
      return <div class="gallery">{component.items.map(picture)}</div>;
    case FILE:
      return <Download url={component.file.url} attachments={owner.attachments} />;
    default:
      return <p class="note">The playground cannot show component type {component.type}.</p>;
  }
}

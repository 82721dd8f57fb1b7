import type { APIMessageComponent } from 'discord.js';
import type { FieldPath } from '../refusals.ts';

export interface PlacedComponent {
  readonly component: APIMessageComponent;
  readonly path: FieldPath;
}

/** Every component of a message, nested ones included, in reading order. */
export function allComponents(topLevel: readonly APIMessageComponent[]): PlacedComponent[] {
  const found: PlacedComponent[] = [];
  function visit(component: APIMessageComponent, path: FieldPath): void {
    found.push({ component, path });
    if ('components' in component) visitEach(component.components, path);
    if ('accessory' in component) visit(component.accessory, [...path, 'accessory']);
  }
  function visitEach(components: readonly APIMessageComponent[], parent: FieldPath): void {
    for (const [index, child] of components.entries())
      visit(child, [...parent, 'components', index]);
  }
  visitEach(topLevel, []);
  return found;
}

export function displayedTexts(placed: PlacedComponent[]): string[] {
  return placed.flatMap(({ component }) => ('content' in component ? [component.content] : []));
}
